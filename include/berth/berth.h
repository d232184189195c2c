/* Berth for C99 and later. Link berth::control, or berth::pilot for warm starts too.
 * SI units, radians, a right-handed frame with z up. Any pointer may be null, and nothing throws.
 * A struct that starts as zeros holds the defaults. */
#ifndef BERTH_BERTH_H
#define BERTH_BERTH_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C */
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Such as "0.1.0". */
const char* berth_version(void);

/** Why this thread's last call that returned null or false did so: field, value and rule. */
const char* berth_error(void);

/* Options. Once a call on them has failed, `berth_create` refuses them with the same error, so
 * one check there is enough. Nothing that they are given need outlive the call. */

typedef struct berth_options berth_options;

typedef struct berth_term {
  const char* name; /* "const", or a product such as "d*vx" */
  double weight;
} berth_term;

/** The states that an arousal model's data covered, as least and greatest. */
typedef struct berth_coverage {
  double distance[2];
  double height[2];
  double climb[2];
  double speed;
} berth_coverage;

/** The fields of a file that `berth fit` writes. */
typedef struct berth_arousal_model {
  const berth_term* terms;
  size_t term_count;
  double range;                   /* 0 for none */
  const berth_coverage* coverage; /* null for everything */
} berth_arousal_model;

/** The fields of a file that `berth identify` writes. */
typedef struct berth_linear_model {
  bool takes_velocity; /* otherwise acceleration */
  double step;
  int states;
  int inputs;
  const double* a;         /* states x states, by rows */
  const double* b;         /* states x inputs, by rows */
  const double* offset;    /* states; null for zeros */
  int input_delay;         /* steps */
  double input_rate_limit; /* 0 for none */
} berth_linear_model;

/** `preset` is "default", which null means too, or "dissertation". */
berth_options* berth_options_create(const char* preset);
void berth_options_destroy(berth_options* options);

/** `name` is a number's path in `berth::control::Options`, such as "samples" or
 * "vehicle.max_speed". "axes" is 2 to fly level, or 3. */
bool berth_options_set(berth_options* options, const char* name, double value);
/** "auto", "cpu" or "cuda". */
bool berth_options_set_backend(berth_options* options, const char* backend);
bool berth_options_set_arousal(berth_options* options, const berth_arousal_model* model);
bool berth_options_set_dynamics(berth_options* options, const berth_linear_model* model);
/** The same two from the files of `berth fit` and `berth identify`. They are in berth::io. */
bool berth_options_read_arousal(berth_options* options, const char* path);
bool berth_options_read_dynamics(berth_options* options, const char* path);
/** Plans routes on a thread beside the control loop. It is in berth::pilot. */
bool berth_options_use_warm_starts(berth_options* options);

/* The world. */

typedef struct berth_person {
  double position[2];
  double velocity[2];
  double head_height; /* z of the head; 0 for 1.6 */
  double threshold;   /* their own; 0 for the common one */
  double heading;     /* from +x */
  bool has_heading;   /* otherwise they face the way they walk, or +x */
  double distance;    /* their own safety distance; 0 for the common one */
} berth_person;

typedef struct berth_disc {
  double center[2];
  double radius;
} berth_disc;

/** Convex or not, in either winding. Two vertices make a wall. */
typedef struct berth_polygon {
  const double* vertices; /* x, y, x, y, ... */
  size_t vertex_count;
} berth_polygon;

/** A copy of some polygons, made outside the control loop since that allocates. It never changes,
 * so controllers may share it, and another thread may make the next one meanwhile. */
typedef struct berth_map berth_map;
berth_map* berth_map_create(const berth_polygon* polygons, size_t count);
void berth_map_destroy(berth_map* map);

/** The geofence. Any side may be infinite. */
typedef struct berth_bounds {
  double min[3];
  double max[3];
} berth_bounds;

/* The controller. Use one from one thread at a time. */

typedef struct berth_controller berth_controller;

/** Everything here may change at every update, and is read only during it. */
typedef struct berth_input {
  double time; /* monotonic, at which position and velocity held */
  double position[3];
  double velocity[3];
  double goal[3];
  double threshold; /* the arousal that nobody should reach; 0 for 1 */
  const berth_person* people;
  size_t person_count;
  const berth_disc* discs;
  size_t disc_count;
  const berth_map* map;
  const berth_bounds* bounds; /* null for only the ground, z = 0 */
  const double* applied;      /* 3 numbers: what was really sent, if not the last command */
} berth_input;

typedef struct berth_plan_point {
  double time;
  double position[3];
  double velocity[3];
  double command[3]; /* the acceleration asked for since the point before */
} berth_plan_point;

typedef struct berth_output {
  double command[3];            /* m/s², or m/s if an identified model takes velocities */
  double wind[3];               /* m/s², as estimated */
  const berth_plan_point* plan; /* valid until the next update */
  size_t plan_length;           /* horizon + 1 */
  /* The horizontal limits in force: less than the vehicle's if wind or lag call for that. */
  double speed_limit;
  double acceleration_limit;
} berth_output;

/** The flags of `berth::control::Status`, the gravest lowest. */
typedef unsigned berth_status;
enum {
  BERTH_OK = 0,
  BERTH_BAD_INPUT = 1,
  BERTH_BACKEND_FAILED = 2,
  BERTH_NO_SAFE_PLAN = 4,
  BERTH_DEADLINE_MISSED = 8,
  BERTH_OVER_CAPACITY = 16,
  BERTH_STALLED = 32
};

/** "ok", or the name of the gravest flag that is set, such as "no_safe_plan". */
const char* berth_status_name(berth_status status);

/** Null if the options are null or invalid, or their back end cannot run. */
berth_controller* berth_create(const berth_options* options);
void berth_destroy(berth_controller* controller);

/** Allocates nothing and takes no lock. Whatever the input, the command is finite and within the
 * limits; without an input, it brakes. */
berth_status berth_update(berth_controller* controller, const berth_input* input,
                          berth_output* output);

/** The GPU's name or the instruction set, as chosen by `berth_create`. */
const char* berth_device(const berth_controller* controller);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
