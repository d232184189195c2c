#include "berth/report/page.h"
#include "embedded/flight_body_html.h"
#include "embedded/flight_main_js.h"
#include "embedded/flight_map_js.h"
#include "embedded/flight_plots_js.h"
#include "embedded/flight_recording_js.h"
#include "embedded/flight_style_css.h"
#include "embedded/flight_summary_js.h"
#include "embedded/flight_timeline_js.h"
#include "shell.h"

namespace berth::report {

std::string flight_page(const nlohmann::json& data) {
  const View view{
      .body = embedded::flight_body_html,
      .style = embedded::flight_style_css,
      .scripts = {embedded::flight_recording_js, embedded::flight_summary_js,
                  embedded::flight_map_js, embedded::flight_plots_js, embedded::flight_timeline_js,
                  embedded::flight_main_js},
  };
  return render_page(view, data);
}

}  // namespace berth::report
