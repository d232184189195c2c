#include "berth/eda/decomposition.h"

#include <gmock/gmock.h>

#include <numbers>
#include <numeric>

#include "synthetic_skin.h"

namespace berth::eda {
namespace {

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using testing::SyntheticSkin;
using ::testing::ThrowsMessage;

TEST(Response, IsTheSampledFormulaScaledToSumToOne) {
  constexpr double kRate = 16;
  std::vector<double> impulse(2000);
  impulse[1] = 1;
  std::vector<double> expected(impulse.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const double time = static_cast<double>(i) / kRate;
    expected[i] = std::exp(-time / 3.75) - std::exp(-time);
  }
  const double sum = std::accumulate(expected.begin(), expected.end(), 0.0);
  for (double& value : expected) value /= sum;

  const Response response({1, 3.75}, kRate);
  EXPECT_THAT(response.convolve(impulse), Pointwise(DoubleNear(1e-12), expected));
  EXPECT_NEAR(response.peak(), *std::max_element(expected.begin(), expected.end()), 1e-12);
}

TEST(Response, DeconvolutionUndoesConvolution) {
  testing::Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const double rise = random.between(0.01, 5);
    const Response response({rise, random.chance(0.3) ? rise : random.between(rise, 20)},
                            random.between(1, 1000));
    std::vector<double> driver(200);
    for (double& value : driver) value = random.between(0, 10);
    EXPECT_THAT(response.deconvolve(response.convolve(driver)),
                Pointwise(DoubleNear(1e-5), std::vector(driver.begin() + 2, driver.end())));
  }
}

TEST(Decomposition, TurnsEachImpulseIntoAGaussianOfItsAreaAtAnyRate) {
  const SyntheticSkin skin(2, 100);
  for (const double rate : {32.0, 51.2, 100.0, 256.0, 1000.0}) {
    const Decomposition result = decompose(skin.recorded(100, rate), {skin.tau});
    double worst_activation = 0;
    double worst_tonic = 0;
    for (std::size_t i = 0; i < result.times.size(); ++i) {
      double expected = 0;
      for (const auto& [time, area] : skin.impulses) {
        // The response is sampled from one period on, so an impulse shows that much later.
        const double deviations = (result.times[i] - time - 1 / rate) / 0.2;
        expected +=
            area * std::exp(-deviations * deviations / 2) / std::sqrt(0.08 * std::numbers::pi);
      }
      worst_activation = std::max(worst_activation, std::abs(result.activation[i] - expected));
      worst_tonic =
          std::max(worst_tonic, std::abs(result.tonic[i] - SyntheticSkin::tonic(result.times[i])));
      ASSERT_NEAR(result.tonic[i] + result.phasic[i], result.conductance[i], 1e-12);
    }
    EXPECT_LT(worst_activation, 0.1) << rate;  // of peaks from 1 to 6 µS
    EXPECT_LT(worst_tonic, 0.1) << rate;
  }
}

TEST(Decomposition, TheTauFoundScoresWithinTwoPercentOfThePlantedOne) {
  for (const Tau truth : {Tau{0.5, 2}, Tau{0.7, 6}, Tau{1.5, 3}}) {
    SyntheticSkin skin(3, 400);
    skin.tau = truth;
    const Recording recording = skin.recorded(400, 32, 0.001);
    const Decomposition result = decompose(recording);
    EXPECT_LE(result.criterion, 1.02 * decompose(recording, {truth}).criterion);
    EXPECT_LT(result.criterion, decompose(recording, {Tau{}}).criterion);
    EXPECT_EQ(result.criterion, decompose(recording, {result.tau}).criterion);
  }
}

const Options kCautious{.tau = {}, .cautious = true};

TEST(Decomposition, AMeasuredTauKeepsThePeaksOfAnySkin) {
  // Of a response that lasts a few seconds, as that to a fly-by does.
  std::vector<double> driver(300);
  for (std::size_t i = 0; i < driver.size(); ++i)
    driver[i] = std::exp(-squared(static_cast<double>(i) / 17 - 5));
  testing::Random random(5);
  std::vector<double> peaks;
  for (std::uint64_t trial = 0; trial < 30; ++trial) {
    SyntheticSkin skin(trial, 400);
    skin.tau = {random.between(0.4, 2), random.between(2, 10)};
    const Decomposition result =
        decompose(skin.recorded(400, random.between(4, 40), random.between(0, 0.01)), kCautious);
    const std::vector<double> found =
        Response(result.tau, 10).deconvolve(Response(skin.tau, 10).convolve(driver));
    EXPECT_EQ(result.tau_source, TauSource::measured);
    peaks.push_back(*std::max_element(found.begin(), found.end()));
  }
  EXPECT_THAT(peaks, Each(DoubleNear(1, 0.15)));
  EXPECT_NEAR(std::reduce(peaks.begin(), peaks.end()) / 30, 1, 0.02);
}

TEST(Decomposition, ACautiousTonicLevelLeavesASlowResponseAlone) {
  Recording recording = SyntheticSkin(1, 300).recorded(300, 8);
  std::vector<double> driver;
  driver.reserve(recording.times.size());
  for (const double time : recording.times)
    driver.push_back(5 + std::exp(-std::abs(time - 150) / 7));
  recording.conductance = Response({}, 8).convolve(driver);
  testing::Random random(3);
  for (double& value : recording.conductance) value += random.between(-0.003, 0.003);
  const auto response_in = [&](bool cautious) {
    const std::vector<double> activation = decompose(recording, {Tau{}, cautious}).activation;
    const auto mean_from = [&](int second) {
      return std::reduce(&activation[8 * second], &activation[8 * (second + 4)]) / 32;
    };
    return mean_from(148) - mean_from(100);
  };
  EXPECT_NEAR(response_in(true), 0.87, 0.08);
  EXPECT_LT(response_in(false), 0.6);
}

TEST(Decomposition, TauIsAssumedWhereNoRecoveryShows) {
  SyntheticSkin skin(1, 400);
  const Recording brief = skin.recorded(15, 8);
  Recording flat = skin.recorded(400, 8);
  Recording noise = flat;
  std::fill(flat.conductance.begin(), flat.conductance.end(), 2.5);
  testing::Random random(2);
  for (double& value : noise.conductance) value = random.between(2.45, 2.55);
  for (const Recording& recording : {brief, flat, noise}) {
    const Decomposition result = decompose(recording, kCautious);
    EXPECT_EQ(result.tau_source, TauSource::assumed);
    EXPECT_EQ(result.tau.decay, Tau{}.decay);
  }
}

TEST(Decomposition, NoiseAtAHighRateGivesNoSpikeAtTheEnds) {
  SyntheticSkin skin(1, 20);
  skin.impulses.clear();
  EXPECT_THAT(decompose(skin.recorded(20, 2000, 0.02), {Tau{}}).activation,
              Each(DoubleNear(0, 0.15)));
}

TEST(Decomposition, ASteadyLevelHasNoActivation) {
  Recording recording = SyntheticSkin(1, 30).recorded(30, 4);
  std::fill(recording.conductance.begin(), recording.conductance.end(), 2.5);
  const Decomposition result = decompose(recording);
  EXPECT_THAT(result.activation, Each(DoubleNear(0, 1e-9)));
  EXPECT_THAT(result.tonic, Each(DoubleNear(2.5, 1e-9)));
}

TEST(Decomposition, TheTonicLevelStaysUnderAFallingSignal) {
  Recording recording = SyntheticSkin(1, 200).recorded(200, 8);
  for (std::size_t i = 0; i < recording.times.size(); ++i) {
    recording.conductance[i] = 5 + std::sin(recording.times[i] / 4);
  }
  const Decomposition result = decompose(recording, {Tau{}});
  // The level lags its knots, so one pass of lowering them leaves a little of the 2 µS swing.
  EXPECT_GT(*std::min_element(result.phasic.begin(), result.phasic.end()), -0.1);
}

TEST(Decomposition, RefusesWhatBreaksItsRules) {
  const auto refusal = [](const char* text) {
    return ThrowsMessage<std::invalid_argument>(HasSubstr(text));
  };
  EXPECT_THAT([] { return decompose({}); }, refusal("duration"));
  EXPECT_THAT([] { return decompose({{0, 1}, {5}}); }, refusal("conductance.size() = 1"));
  EXPECT_THAT([] { return decompose({{0, 2, 1}, {5, 5, 5}}); }, refusal("times[2] = 1"));
  EXPECT_THAT([] { return decompose({{0, 1}, {5, std::nan("")}}); }, refusal("conductance[1]"));
  EXPECT_THAT([] { return decompose({{0, 1}, {5, 5}}, {Tau{1, 30}}); }, refusal("tau.decay = 30"));
}

}  // namespace
}  // namespace berth::eda
