#include "berth/fit/fit.h"

#include <gmock/gmock.h>

#include <functional>

#include "berth/fit/experiment.h"
#include "random.h"

namespace berth::fit {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using testing::Random;
using Truth = std::function<double(const Vec3&, const Vec3&)>;

constexpr Person kPerson{.head_height = 0};
constexpr ExperimentOptions kLevel{.subjects = 8,
                                   .passes = 10,
                                   .least_altitude = 2.1,
                                   .most_altitude = 2.1,
                                   .least_speed = 1.5,
                                   .most_speed = 4.5};

Study study_of(const ExperimentOptions& options) {
  return synthetic_study(plan_experiment(options), options);
}

/// Replaces everyone's responses with `truth`, `lag_rows` later, and a little noise.
Study responding(Study study, const Truth& truth, std::size_t lag_rows) {
  Random random(3);
  for (Subject& subject : study.subjects) {
    for (std::size_t i = 0; i < subject.rows.size(); ++i) {
      const Observation& cause = subject.rows[i - std::min(i, lag_rows)];
      const double felt = cause.has_robot() ? truth(take<double, 3>(cause.position),
                                                    take<double, 3>(cause.velocity))
                                            : 0;
      subject.rows[i].arousal = static_cast<float>(felt + random.between(-0.1, 0.1));
    }
  }
  return study;
}

/// Over states that a planner may visit, at any bearing and course.
double error_of(const arousal::Model& model, const Truth& truth, double scale = 1) {
  Random random(4);
  constexpr int kProbes = 2000;
  double squares = 0;
  for (int i = 0; i < kProbes; ++i) {
    const Vec3 offset = joined(random.within<2>(5), Vec<double, 1>{0.4});
    const Vec3 velocity = joined(random.within<2>(2.8), Vec<double, 1>{0});
    squares +=
        squared(model.felt_by(kPerson, {offset, velocity}) / scale - truth(offset, velocity));
  }
  return std::sqrt(squares / kProbes);
}

TEST(Fit, RecoversTheTruthAndLeavesOutNonResponders) {
  ExperimentOptions options = kLevel;
  options.subjects = 12;
  const Summary summary = fit(study_of(options));
  ASSERT_EQ(summary.refusal, "");
  EXPECT_EQ(summary.method, Method::attention);
  EXPECT_NEAR(summary.lag, kSyntheticLag, 0.11);
  EXPECT_LT(error_of(summary.model, synthetic_truth), 0.04);
  EXPECT_TRUE(summary.model.synthetic);
  EXPECT_EQ(summary.model.coverage.height.low, 0.4);
  EXPECT_EQ(summary.model.coverage.height.high, 0.4);
  EXPECT_NEAR(summary.model.coverage.speed, 4.5, 0.5);
  for (std::size_t subject = 0; subject < 11; ++subject)
    EXPECT_GT(summary.subjects[subject].held_out_gain, 0.2);
  EXPECT_EQ(summary.subjects[11].gain, 0);
  EXPECT_THAT(summary.notes, Contains(HasSubstr("1 of 12 subjects did not respond")));
}

TEST(Fit, LearnsDirectionAndAnotherLagAtAnyScale) {
  const Truth worse_behind = [](const Vec3& offset, const Vec3& velocity) {
    return synthetic_truth(offset, velocity) * (1 - 0.5 * offset[0] / (2 + norm(offset)));
  };
  Study study = responding(study_of(kLevel), worse_behind, 31);
  for (Subject& subject : study.subjects) {
    for (Observation& row : subject.rows) row.arousal *= 1000;
  }
  const Summary summary = fit(study);
  EXPECT_NEAR(summary.lag, 3.1, 0.11);
  EXPECT_LT(error_of(summary.model, worse_behind, 1000), 0.05);
  EXPECT_GT(error_of(summary.model, synthetic_truth, 1000), 0.07) << "direction must matter";
}

TEST(Fit, TellsOneSideFromTheOtherWithoutTheOtherTermsInDirection) {
  const Truth worse_on_the_right = [](const Vec3& offset, const Vec3& velocity) {
    return synthetic_truth(offset, velocity) * (1 - 0.3 * offset[1] / norm(offset));
  };
  const Summary summary = fit(responding(study_of(kLevel), worse_on_the_right, 15));
  EXPECT_LT(summary.ridge.sided, summary.ridge.directional);
  EXPECT_LT(error_of(summary.model, worse_on_the_right), 0.045);
}

TEST(Fit, IsNotMovedByAGlitchOrAnArtefact) {
  Study study = study_of(kLevel);
  const double clean_error = error_of(fit(study, {.lag = kSyntheticLag}).model, synthetic_truth);
  std::vector<Observation>& rows = study.subjects[0].rows;
  const auto near = std::find_if(rows.begin(), rows.end(),
                                 [](const Observation& row) { return norm(row.position) < 5; });
  near[0].velocity[0] = 900;
  near[20].arousal = 1e6;
  near[25].arousal = NAN;
  const Summary summary = fit(study, {.lag = kSyntheticLag});
  EXPECT_NEAR(error_of(summary.model, synthetic_truth), clean_error, 0.005);
  EXPECT_LT(summary.model.coverage.speed, 5);
}

TEST(Fit, FitsTheMeanOfResponsesThatComeInBursts) {
  Study study = responding(study_of(kLevel), synthetic_truth, 0);
  for (Subject& subject : study.subjects) {
    for (std::size_t i = 0; i < subject.rows.size(); ++i)
      subject.rows[i].arousal *= i % 12 < 3 ? 4 : 0;
  }
  const Summary summary = fit(study, {.lag = 0});
  EXPECT_EQ(summary.method, Method::mean);
  EXPECT_LT(error_of(summary.model, synthetic_truth), 0.08);
}

TEST(Fit, DoesNotTakeNoiseForLapsesOfAttention) {
  Study study = responding(study_of(kLevel), synthetic_truth, 0);
  Random random(5);
  for (Subject& subject : study.subjects) {
    for (std::size_t i = 0; i < subject.rows.size(); ++i) {
      // As deconvolution leaves it: large, and changing sign about every half second.
      const double noise = std::sin(0.7 * static_cast<double>(i)) * random.between(0.5, 1.5);
      subject.rows[i].arousal += static_cast<float>(noise);
    }
  }
  const Summary summary = fit(study, {.lag = 0});
  EXPECT_EQ(summary.method, Method::mean);
  EXPECT_LT(error_of(summary.model, synthetic_truth), 0.1);
}

TEST(Fit, HoldsOutStretchesOfTimeForOneSubject) {
  const Summary summary = fit(study_of({.subjects = 1, .passes = 24, .least_speed = 1.5}));
  EXPECT_EQ(summary.refusal, "");
  EXPECT_THAT(summary.notes, Contains(HasSubstr("stretches of time")));
  EXPECT_NEAR(summary.subjects.at(0).gain, 1, 1e-12);
}

TEST(Fit, RefusesDataThatCannotSupportAModel) {
  ExperimentOptions options = kLevel;
  options.passes = 40;
  const Study flown = study_of(options);
  const auto refusal_of = [&](const Truth& truth) {
    return fit(responding(flown, truth, 0), {.lag = 0}).refusal;
  };
  EXPECT_THAT(refusal_of([](auto&, auto&) { return 0.0; }), HasSubstr("No response"));
  EXPECT_THAT(refusal_of([](auto& offset, auto&) { return norm(offset) / 30; }),
              HasSubstr("No response"));
  EXPECT_THAT(refusal_of([](auto& offset, auto& velocity) {
                return 0.006 * synthetic_truth(offset, velocity);
              }),
              HasSubstr("No better than a constant"));

  Study flat = flown;
  Study remote = flown;
  for (std::size_t subject = 0; subject < flown.subjects.size(); ++subject) {
    for (Observation& row : flat.subjects[subject].rows) row.arousal = 0.5;
    for (Observation& row : remote.subjects[subject].rows) row.position[2] += 7;
  }
  EXPECT_THAT(fit(flat).refusal, HasSubstr("never varies"));
  EXPECT_THAT(fit(remote).refusal, HasSubstr("No near passes"));
  EXPECT_THAT(fit({}).refusal, HasSubstr("No near passes"));
  EXPECT_THROW(static_cast<void>(fit(flown, {.components = 5})), std::invalid_argument);
}

TEST(Fit, RefusesTimesAndVelocitiesThatContradictThePositions) {
  Study in_milliseconds = study_of(kLevel);
  Study reversed = in_milliseconds;
  for (Observation& row : in_milliseconds.subjects[2].rows) row.time *= 1000;
  for (Observation& row : reversed.subjects[0].rows) row.velocity = -1.0F * row.velocity;
  EXPECT_THAT(fit(in_milliseconds).refusal, HasSubstr("Inconsistent motion: for synthetic-03"));
  EXPECT_THAT(fit(reversed).refusal, HasSubstr("take the robot -"));
}

TEST(Fit, KeepsTheBareMethodsForComparison) {
  const Study study = study_of(kLevel);
  for (const Method method : {Method::printed, Method::least_squares}) {
    const Summary summary = fit(study, {.method = method, .most_iterations = 10});
    EXPECT_EQ(summary.model.range, kInfinity);
    EXPECT_EQ(summary.model.attention.has_value(), method == Method::printed);
    EXPECT_GT(error_of(summary.model, synthetic_truth), 0.1);
    EXPECT_THAT(summary.notes, Contains(HasSubstr("not safe to fly with")));
  }
}

TEST(BuiltInModel, ItsFilterSeesDistractions) {
  const arousal::Model& model = arousal::built_in_model();
  const Study study = responding(study_of({.subjects = 1, .passes = 4}), synthetic_truth, 15);
  arousal::AttentionFilter filter(model.attention.value());
  int right = 0;
  for (const Observation& row : study.subjects[0].rows) {
    const bool distracted = std::fmod(row.time, 30) > 26;
    const VehicleState drone{take<double, 3>(row.position), take<double, 3>(row.velocity)};
    const double attending = filter.update(row.time, distracted ? 0.9 : row.arousal,
                                           row.has_robot() ? model.felt_by(kPerson, drone) : 0);
    right += (attending < 0.5) == distracted ? 1 : 0;
  }
  EXPECT_GT(right, 0.95 * static_cast<double>(study.subjects[0].rows.size()));
}

TEST(Experiment, PathsKeepToTheirLimitsAndTheirVelocities) {
  const ExperimentOptions options{.subjects = 2, .least_altitude = 1, .most_altitude = 4};
  for (const Schedule& schedule : plan_experiment(options)) {
    for (const auto& [speed, miss, altitude, rows] : schedule.passes) {
      for (std::size_t i = 1; i + 1 < rows.size(); ++i) {
        ASSERT_TRUE((Range{1, 4}.holds(rows[i].position[2])));
        ASSERT_NEAR(norm(rows[i].velocity), speed, 0.101 * speed);
        const Vec3 moved = (kExperimentRate / 2) * (rows[i + 1].position - rows[i - 1].position);
        ASSERT_LT(norm(moved - rows[i].velocity), 0.02 * speed);
      }
    }
  }
}

TEST(Session, IsSeenFromThePersonAndAbsentAcrossGaps) {
  Session session{.person = {.position = {10, 20}, .head_height = 1.5, .heading = std::acos(0.0)}};
  for (int i = 0; i < 1000; ++i) {
    session.times.push_back(i / 50.0);
    session.activation.push_back(i == 52 ? std::nan("") : i);
    if (i % 10 == 0 && (i < 400 || i > 600))
      session.robot.push_back({i / 50.0, {9, 20 + 2 * i / 50.0, 2}, {NAN, NAN, NAN}});
  }
  const std::vector<Observation> rows = align(session);
  ASSERT_EQ(rows.size(), 200U);
  EXPECT_NEAR(rows[30].time, 3.04, 1e-9);
  EXPECT_EQ(rows[30].arousal, 152);
  EXPECT_LT(norm(rows[30].position - Vec<float, 3>{6.08F, 1, 0.5}), 1e-5);
  EXPECT_LT(norm(rows[30].velocity - Vec<float, 3>{2, 0, 0}), 1e-5);
  EXPECT_TRUE(std::isnan(rows[10].arousal));
  EXPECT_FALSE(rows[100].has_robot());
}

TEST(Session, ArousalIsAboveTheLevelWhileTheRobotIsAway) {
  Session session;
  for (int i = 0; i < 2000; ++i) {
    const bool is_near = i > 600 && i < 1200;
    session.times.push_back(i / 10.0);
    session.activation.push_back((is_near ? 1 : 0) + i / 1000.0 + (i % 2 == 0 ? 0.5 : -0.5));
    session.robot.push_back({i / 10.0, {is_near ? 2.0 : 25.0, 0, 2}, {}});
  }
  const std::vector<Observation> rows = align(session);
  EXPECT_NEAR(rows[300].arousal + rows[301].arousal, 0, 0.05);
  EXPECT_NEAR(rows[900].arousal + rows[901].arousal, 2, 0.05);
}

}  // namespace
}  // namespace berth::fit
