#pragma once
#include "cub/emulated.h"
