// What the report shows, gathered a row at a time. Its size hardly depends on the number of rows.
#pragma once

#include <map>

#include "axis.h"
#include "pareto.h"
#include "row.h"
#include "statistics.h"

namespace berth::sweep {

struct Estimate {
  double mean;
  Range interval;  // 95%; NaN if there is nothing to judge it by
};

/// The flights that have something in common.
class Group {
 public:
  void add(const Design& design, const Row& row);
  [[nodiscard]] Estimate estimate(const Design& design, std::size_t metric) const;

 private:
  PerMetric<ClusteredMean> by_seed_{};
  PerMetric<ClusteredMean> by_point_{};  // of the hypercube
};

struct Effect {
  Axis axis;
  std::vector<Group> levels;
};

struct HeatMap {
  std::size_t across;  // indices of effects
  std::size_t down;
  std::vector<PerMetric<Mean>> cells;  // row by row
};

class Analysis {
 public:
  explicit Analysis(const Design& design);

  /// Every row, in run order.
  void add(const Row& row);

  [[nodiscard]] const std::map<std::string, std::size_t>& outcomes() const { return outcomes_; }
  /// The runs that did not arrive. Outcomes alone do not tell: an alarmed flight may have.
  [[nodiscard]] std::size_t failures() const { return failures_; }
  [[nodiscard]] const Group& overall() const { return overall_; }
  /// One for each parameter that varies.
  [[nodiscard]] const std::vector<Effect>& effects() const { return effects_; }
  [[nodiscard]] const std::vector<HeatMap>& heat_maps() const { return heat_maps_; }
  /// One for each scenario.
  [[nodiscard]] const std::vector<ParetoFront>& fronts() const { return fronts_; }
  /// These two are all, or an even sample of a large sweep; its first failures are among the rows.
  [[nodiscard]] const std::vector<TradeOff>& trade_offs() const { return trade_offs_; }
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  /// The distinct back ends and devices, and for each run `'A'` plus the index of its own.
  [[nodiscard]] const std::vector<std::pair<std::string, std::string>>& devices() const {
    return devices_;
  }
  [[nodiscard]] const std::string& device_letters() const { return device_letters_; }

 private:
  void add_to_setting(const Row& row);
  void note_device(const Row& row);

  const Design& design_;
  std::map<std::string, std::size_t> outcomes_;
  Group overall_;
  std::vector<Effect> effects_;
  std::vector<HeatMap> heat_maps_;
  PerMetric<Mean> setting_{};  // the one whose rows are coming in
  std::vector<ParetoFront> fronts_;
  std::vector<TradeOff> trade_offs_;
  std::vector<Row> rows_;
  std::size_t failures_ = 0;
  std::vector<std::pair<std::string, std::string>> devices_;
  std::string device_letters_;  // it ends at the last run that is not an 'A'
};

}  // namespace berth::sweep
