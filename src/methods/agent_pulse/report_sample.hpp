// Weighs the reports of one period, and sums them by subject.
#pragma once

#include <deque>
#include <functional>
#include <memory_resource>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/time.hpp"
#include "methods/agent_pulse/mentions.hpp"
#include "methods/agent_pulse/score_error.hpp"
#include "stats/moments.hpp"

namespace merit {

struct WeighingRules {
  Moment as_of;
  Span half_life;
  double engagement_boost;
  double engagement_cap;
  PerDimension<double> profile;
  double min_error_reports = 1;
  ShrinkingRules shrinking{};
};

// One classification of a report.
struct ClassifiedReport {
  std::int64_t report_id;
  std::int64_t classification_id;
  // Whether the report was classified before.
  bool repeated;
  Moment posted_at;
  std::int64_t duplicate_key;
  std::int64_t author_day_key;
  // Numbered from 0 by the caller.
  std::uint16_t source;
  double source_weight;
  double experience_weight;
  double confidence;
  double engagement;
  std::string_view mentions;
};

// The factors that depend on no other report.
struct OwnFactors {
  double source;
  double experience;
  double classification;
  double attribution;
  double recency;
  double engagement;

  [[nodiscard]] double product() const {
    return source * experience * classification * attribution * recency * engagement;
  }
};

struct WeighedMention {
  std::int64_t report_id;
  std::int64_t classification_id;
  std::int32_t subject_id;
  OwnFactors own;
  // Empty for a mention that weighs nothing, and so is in no group.
  std::optional<double> duplication;
  std::optional<double> author_frequency;
  double weight;
  // From 0 to 100. Empty if the profile gives its dimensions no weight.
  std::optional<double> score;
};

struct WeightSums {
  std::int64_t reports = 0;
  double weight = 0;
  double magnified_squares = 0;

  void add(double one);
  [[nodiscard]] double effective_size() const;
};

struct SubjectSums {
  std::int32_t subject_id = 0;
  WeightSums all;
  std::int64_t duplicate_groups = 0;
  std::int64_t author_days = 0;
  std::vector<double> source_weights;
  // The weighted population deviation of the reports' own scores. Empty with too few separate reports.
  std::optional<double> deviation;
  PerDimension<WeightSums> dimensions;
  // Each dimension's sum of weight * score.
  PerDimension<double> weighted_scores{};
  std::optional<ScoreError> error;
};

class ReportSample {
public:
  using MentionVisitor = std::function<void(const WeighedMention&)>;

  // Give `visit_mention` to see every mention that has a value. That takes more memory.
  ReportSample(const WeighingRules& rules, std::pmr::memory_resource* memory, MentionVisitor visit_mention = {});

  // Before the first add(). A subject's weights do not depend on the other subjects, but its ScoreError does.
  void keep_only(std::span<const std::int64_t> subject_ids);

  // If not, a report with these mentions matters only where it is `repeated`.
  [[nodiscard]] bool keeps_any(std::string_view mentions) const;

  // In any order. Of one report's classifications, that with the highest id counts.
  void add(const ClassifiedReport& report);

  // Once, after the last add().
  void finish(const std::function<void(const SubjectSums&)>& visit);

private:
  // A mention that has a value. All subjects' are kept in one list, which each pass reads from end to end.
  struct Observation {
    std::int64_t duplicate_key;
    std::int64_t author_day_key;
    double own_weight;
    // Its place in subjects_.
    std::uint32_t subject;
    std::uint16_t source;
    std::uint8_t given;
    bool superseded = false;
  };

  struct Origin {
    std::int64_t report_id;
    std::int64_t classification_id;
  };

  struct Subject {
    SubjectSums sums;
    Moments<double> own_scores;
  };

  // What divides an observation's weight. Zeros for one that does not count.
  struct Crowd {
    std::uint32_t copies = 0;
    std::uint32_t author_groups = 0;

    [[nodiscard]] double share_of(double weight) const {
      return copies > 0 ? weight / (static_cast<double>(copies) * author_groups) : 0;
    }
  };

  [[nodiscard]] bool keeps(std::int32_t subject_id) const;
  std::uint32_t place_of(std::int32_t subject_id);
  void mark_superseded();
  std::pmr::vector<Crowd> count_crowds();
  void sum(std::span<const Crowd> crowds);
  [[nodiscard]] std::pmr::vector<ScoreSample> sample_scores(std::span<const Crowd> crowds) const;

  WeighingRules rules_;
  double log_engagement_cap_;
  std::pmr::memory_resource* memory_;
  // Takes large blocks, which go back to the system afterwards. Small ones would stay with the connection.
  std::pmr::monotonic_buffer_resource arena_;
  // The lists that are read most lie apart, so that the processor can foresee each read.
  std::pmr::monotonic_buffer_resource observations_arena_;
  std::pmr::monotonic_buffer_resource values_arena_;
  MentionVisitor visit_mention_;
  // In order.
  std::optional<std::pmr::vector<std::int64_t>> kept_subjects_;
  std::pmr::vector<Subject> subjects_;
  std::pmr::unordered_map<std::int32_t, std::uint32_t> places_;
  // Deques grow without copying or doubling. Each observation has an origin, its values and, for a visitor, factors.
  std::pmr::deque<Observation> observations_;
  std::pmr::deque<Origin> origins_;
  std::pmr::deque<double> values_;
  std::pmr::deque<OwnFactors> factors_;
  // Only for the reports that were classified again.
  std::pmr::unordered_map<std::int64_t, std::int64_t> latest_classification_;
};

} // namespace merit
