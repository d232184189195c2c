#include "berth/fit/fit.h"

#include <stdexcept>

#include "gains.h"
#include "held_out.h"
#include "pictures.h"
#include "rules.h"
#include "search.h"
#include "survey.h"

namespace berth::fit {
namespace {

constexpr double kLeastNearSeconds = 5;      // of data within `kNear`
constexpr double kLeastHeldOutGain = 0.002;  // a sure but tiny gain is still no model
constexpr double kAllRound = 0.75;           // of `Survey::bearing_share`
// The attention model's response over that of least squares. Distractions dilute the latter a
// little; beyond these, one state has taken the bursts of a response and the other the lulls
// between them.
constexpr Range kSoundShare{0.85, 2};
// Attention that lapses sooner, on average, is following bursts or the sign of the noise.
constexpr double kShortestSpell = 3;  // s
constexpr Range kConsistent{0.5, 2};  // of `velocity_over_position`
// The bare cubic's terms are linearly dependent, so it needs a trace of a ridge.
constexpr Ridge kBareRidge{1e-9, 1e-9, 1e-9};

class Fitter {
 public:
  Fitter(const Study& study, const Options& options)
      : study_(study),
        options_(options),
        em_{.ridge = {},
            .components = options.components,
            .most_iterations = options.most_iterations},
        selection_(select_all(study, options.range.value_or(kUsualRange))) {
    summary_.method = options.method;
    summary_.notes = study.notes;
    summary_.model.synthetic = study.synthetic;
    selection_.lag = options.lag.value_or(0);
  }

  Summary run() && {
    if (is_consistent() && has_near_passes() && finds_response()) {
      if (is_bare()) {
        prepare_bare_fit();
      } else {
        prepare_safe_fit();
      }
      fit_and_judge();
      if (!options_.lag && !is_bare() && summary_.refusal.empty()) note_odd_lag();
    }
    summary_.lag = selection_.lag;
    return std::move(summary_);
  }

 private:
  [[nodiscard]] bool is_bare() const {
    return options_.method == Method::printed || options_.method == Method::least_squares;
  }

  bool refuse(std::string reason) {
    if (summary_.refusal.empty()) summary_.refusal = std::move(reason);
    return false;
  }

  bool is_consistent() {
    for (const Subject& subject : study_.subjects) {
      const double ratio = velocity_over_position(subject).value_or(1);
      if (kConsistent.holds(ratio)) continue;
      return refuse("Inconsistent motion: for " + subject.name +
                    ", velocity and time take the robot " + text_of(std::round(1e3 * ratio) / 1e3) +
                    " times as far as its position moves. Check that they are in s, m and m/s, "
                    "and the velocity's sign.");
    }
    return true;
  }

  bool has_near_passes() {
    Selection everyone = thinned(study_, selection_);
    for (Reading& reading : everyone.readings) reading.gain = 1;
    if (survey(study_, everyone).near_seconds >= kLeastNearSeconds) return true;
    return refuse("No near passes: the data hold under " + text_of(kLeastNearSeconds) +
                  " s with the robot within " + text_of(kNear) + " m of someone's head.");
  }

  /// Sets the lag roughly. False if there is nothing at all to fit.
  bool finds_response() {
    const auto varies = [](const Reading& reading) { return reading.gain > 0; };
    if (std::none_of(selection_.readings.begin(), selection_.readings.end(), varies))
      return refuse("No response: arousal never varies while the robot is in range.");
    if (!options_.lag && !is_bare()) {
      summary_.lag_scores = score_lags(study_, thinned(study_, selection_));
      selection_.lag = best_lag(summary_.lag_scores);
    }
    std::vector<Trend> groups(study_.subjects.size() * selection_.parts);
    for (std::size_t subject = 0; subject < study_.subjects.size(); ++subject) {
      const auto add = [&](std::size_t row, const Features& features, double response) {
        groups[selection_.group_of(study_, subject, row)].add(
            arousal::envelope(features[arousal::kD], 1 / selection_.range), response);
      };
      for_each_sample(study_, subject, selection_, add);
    }
    if (!rises_beyond_chance(groups)) {
      refuse(
          "No response: arousal is no higher with the robot near than far, beyond what chance "
          "gives. Check the clocks, or record more subjects.");
    }
    return true;
  }

  void prepare_bare_fit() {
    selection_.range = kInfinity;
    for (Reading& reading : selection_.readings) reading = {.period = reading.period};
    em_.ridge = kBareRidge;
    em_.least_deviation = 1e-3;
    em_.noise_growth = 0;
    summary_.ridge = kBareRidge;
    summary_.notes.emplace_back(
        "This method is for comparison: its model is not safe to fly with.");
  }

  // Gains, attention, lag and range are first settled for a cubic in d and ddot alone, which is
  // quick. If height or side then proves to matter, they have been bent to make up for it.
  void prepare_safe_fit() {
    em_.ridge = {};
    settle_form();
    if (std::isinf(summary_.ridge.vertical) && std::isinf(summary_.ridge.sided)) return;
    em_.ridge = summary_.ridge;
    settle_form();
  }

  void settle_form() {
    // An error of one step in the lag costs more than anything else, so its search gets more data.
    constexpr std::size_t kMostForLag = 400'000;
    selection_.range = options_.range.value_or(kUsualRange);
    const Weights rough = rough_fit(study_, thinned(study_, selection_), em_.ridge);
    set_gains(study_, rough, GainEstimate::slope, selection_);
    if (!summary_.refusal.empty()) return;
    if (summary_.method == Method::attention) try_attention();
    em_.holds_weights = summary_.method == Method::mean;
    if (!options_.lag) {
      selection_.lag = refine_lag(study_, thinned(study_, selection_, kMostForLag), em_.ridge,
                                  !em_.holds_weights);
    }
    choose_range_and_ridge();
  }

  void try_attention() {
    const Selection selection = thinned(study_, selection_);
    const Samples samples = gather(study_, selection);
    if (samples.size() == 0) return;
    const EmSummary em = run_em(samples, em_);
    if (gives_up_attention(samples, em, selection)) return;
    set_gains(study_, samples.basis.in_raw_units(em.weights), GainEstimate::median, selection_);
  }

  /// Changes the method to `mean` if the two states are not attention and distraction.
  bool gives_up_attention(const Samples& samples, const EmSummary& em, const Selection& selection) {
    const double spell =
        usual_period(selection) * static_cast<double>(selection.stride) / em.attention.lapse;
    if (summary_.method != Method::attention ||
        (spell >= kShortestSpell && kSoundShare.holds(share_carried(samples, em.weights))))
      return false;
    summary_.method = Method::mean;
    summary_.notes.emplace_back(
        "The attention model took part of the response for distraction, as it does when "
        "responses come in short bursts. The mean response was fitted in its place.");
    return true;
  }

  [[nodiscard]] double share_carried(const Samples& samples, const Weights& attentive) const {
    std::vector<double> predicted(samples.size());
    const auto covariance_of = [&](const Weights& weights) {
      predict(samples, weights, 0, predicted);
      Trend trend;
      for (std::size_t i = 0; i < samples.size(); ++i) trend.add(predicted[i], samples.response[i]);
      return trend.covariance();
    };
    return covariance_of(attentive) /
           covariance_of(solve(samples.basis, moments_of(samples, {}, em_.ridge), em_.ridge));
  }

  void choose_range_and_ridge() {
    const auto weighed_samples = [&] {
      Samples samples = gather(study_, thinned(study_, selection_));
      const bool weighs_attention = !em_.holds_weights && samples.size() > 0;
      auto trust = trust_in(
          samples, weighs_attention ? run_em(samples, em_).attending : std::vector<float>());
      return std::pair(std::move(samples), std::move(trust));
    };
    auto weighed = weighed_samples();
    if (!options_.range) selection_.range = choose_range(weighed.first, weighed.second, em_.ridge);
    if (!options_.range && selection_.range != kUsualRange) weighed = weighed_samples();
    const bool covers_bearings =
        survey(study_, thinned(study_, selection_)).bearing_share >= kAllRound;
    summary_.ridge = Folds(weighed.first, weighed.second, kEveryTerm).choose_ridge(covers_bearings);
  }

  void fit_and_judge() {
    const Samples samples = gather(study_, selection_);
    if (samples.size() == 0) {
      refuse("No response: nobody's arousal follows the robot.");
      return;
    }
    summary_.samples = samples.size();
    std::vector<float> attending;
    if (summary_.method != Method::least_squares) {
      EmSummary em = run_em(samples, em_);
      if (gives_up_attention(samples, em, selection_)) {  // thinned samples can hide brief lapses
        prepare_safe_fit();
        return fit_and_judge();
      }
      attending = keep_attention(std::move(em));
    }
    const std::vector<float> trust =
        is_bare() ? attending
                  : trust_in(samples, em_.holds_weights ? std::span<const float>() : attending);
    const Weights weights =
        solve(samples.basis, moments_of(samples, trust, summary_.ridge), summary_.ridge);
    summary_.model.weights = samples.basis.in_raw_units(weights);
    summary_.model.range = selection_.range;
    summary_.model.coverage = survey(study_, thinned(study_, selection_)).coverage;
    judge(Folds(samples, trust, summary_.ridge).trends(study_, selection_, summary_.ridge));
    draw_pictures(study_, selection_, samples.runs, attending, summary_);
  }

  /// Returns each sample's chance of attention.
  std::vector<float> keep_attention(EmSummary em) {
    em.attention.period = usual_period(selection_);
    em.attention.lag = selection_.lag;
    summary_.model.attention = em.attention;
    summary_.likelihoods = std::move(em.likelihoods);
    if (!em.converged) summary_.notes.emplace_back("EM stopped before it converged.");
    return std::move(em.attending);
  }

  void note_odd_lag() {
    if (selection_.lag > kLongestSearchedLag - 0.1) {
      summary_.notes.emplace_back(
          "The lag is the longest that is searched. Check the clocks' offset, or give the lag.");
    } else if (selection_.lag < 0.05) {
      summary_.notes.emplace_back(
          "The response has no lag, though skin takes 1 s or more. Check the clocks' offset.");
    }
  }

  void judge(std::span<const Trend> groups) {
    Spread gains;
    int non_responders = 0;
    for (std::size_t subject = 0; subject < study_.subjects.size(); ++subject) {
      Spread gain;
      for (const Trend& part : groups.subspan(subject * selection_.parts, selection_.parts))
        gain.add(gain_of(part), part.x.count());
      summary_.subjects.push_back({.name = study_.subjects[subject].name,
                                   .samples = static_cast<std::size_t>(gain.count()),
                                   .gain = selection_.readings[subject].gain,
                                   .held_out_gain = gain.mean()});
      if (gain.count() == 0) continue;
      gains.add(gain.mean());
      non_responders += selection_.readings[subject].gain == 0 ? 1 : 0;
    }
    summary_.held_out_gain = gains.mean();
    if (!rises_beyond_chance(groups) || gains.mean() < kLeastHeldOutGain)
      refuse(
          "No better than a constant: the model does not predict subjects that it has not seen.");
    const Weights& weights = summary_.model.weights;
    if (!arousal::kWeightRange.holds(Vec<double, arousal::kTerms>{weights}))
      refuse("The model's weights are too large to fly with. Scale arousal to about 1.");
    if (non_responders > 0) {
      summary_.notes.push_back(text_of(non_responders) + " of " + text_of(gains.count()) +
                               " subjects did not respond. They are left out, so that they do not "
                               "make the model calmer.");
    }
    if (selection_.parts > 1) {
      summary_.notes.emplace_back(
          "With so few subjects, stretches of time were held out in place of people. Nothing shows "
          "that the model holds for anyone else.");
    }
  }

  const Study& study_;
  const Options& options_;
  EmOptions em_;
  Selection selection_;
  Summary summary_;
};

}  // namespace

std::string find_fault(const Options& options) {
  return first_fault(
      {{"range", options.range.value_or(kUsualRange), {kNear, 1000}},
       {"lag", options.lag.value_or(0), {0, 60}},
       {"components", static_cast<double>(options.components), {1, arousal::kMostComponents}},
       {"iterations", static_cast<double>(options.most_iterations), {1, 10'000}}});
}

Summary fit(const Study& study, const Options& options) {
  if (const std::string fault = find_fault(options); !fault.empty())
    throw std::invalid_argument(fault);
  return Fitter(study, options).run();
}

}  // namespace berth::fit
