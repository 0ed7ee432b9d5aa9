#include "methods/agent_pulse/report_sample.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

#include <boost/sort/spreadsort/integer_sort.hpp>

#include "base/checks.hpp"
#include "stats/scoring.hpp"

namespace merit {
namespace {

// Where only the ratios of weights matter: the square of a faint weight would vanish, and that of a
// sum of the heaviest still fits.
double magnified(double weight) { return weight * 0x1p400; }

double score_of(double value) { return 50 * (value + strongest_value) / strongest_value; }

// Tells most keys that a subject has once from those that it may have again, which alone need sorting.
class RepeatFilter {
public:
  RepeatFilter(std::size_t keys, std::pmr::memory_resource* memory)
      : words_(std::bit_ceil(keys / 8 + 1), memory), shift_(58 - std::countr_zero(words_.size())) {}

  void add(std::uint32_t subject, std::int64_t key) {
    const std::uint64_t place = place_of(subject, key);
    Word& word = words_[place / 64];
    word.again |= word.once & bit_of(place);
    word.once |= bit_of(place);
  }

  [[nodiscard]] bool may_repeat(std::uint32_t subject, std::int64_t key) const {
    const std::uint64_t place = place_of(subject, key);
    return (words_[place / 64].again & bit_of(place)) != 0;
  }

private:
  struct Word {
    std::uint64_t once = 0;
    std::uint64_t again = 0;
  };

  // The keys are hashes already.
  [[nodiscard]] std::uint64_t place_of(std::uint32_t subject, std::int64_t key) const {
    return (static_cast<std::uint64_t>(key) + subject * 0x9e3779b97f4a7c15U) >> shift_;
  }
  static std::uint64_t bit_of(std::uint64_t place) { return std::uint64_t{1} << place % 64; }

  std::pmr::vector<Word> words_;
  int shift_;
};

struct Entry {
  // Unsigned, since the sort subtracts the least key from the greatest.
  std::uint64_t key;
  std::int64_t duplicate_key;
  std::uint32_t subject;
  std::uint32_t place;

  bool operator<(const Entry& other) const { return key < other.key; }
};

template <class Field, class Visit> void for_each_run(std::span<Entry> entries, Field Entry::*field, Visit visit) {
  for (auto first = entries.begin(); first != entries.end();) {
    const auto last = std::find_if(first, entries.end(), [&](const Entry& one) { return one.*field != *first.*field; });
    visit(std::span(first, last));
    first = last;
  }
}

// Visits the entries that share a key and a subject, in the order of their duplicate keys. It may skip a lone one.
template <class Visit> void for_each_crowd(std::span<Entry> entries, Visit visit) {
  boost::sort::spreadsort::integer_sort(entries.begin(), entries.end(),
                                        [](const Entry& entry, unsigned bits) { return entry.key >> bits; });
  for_each_run(entries, &Entry::key, [&](std::span<Entry> run) {
    if (run.size() > 1) {
      std::ranges::sort(run, {}, [](const Entry& entry) { return std::tuple(entry.subject, entry.duplicate_key); });
      for_each_run(run, &Entry::subject, visit);
    }
  });
}

std::optional<double> reciprocal(std::uint32_t count) { return count > 0 ? std::optional(1.0 / count) : std::nullopt; }

} // namespace

void WeightSums::add(double one) {
  ++reports;
  weight += one;
  magnified_squares += magnified(one) * magnified(one);
}

double WeightSums::effective_size() const {
  return magnified_squares > 0 ? magnified(weight) * magnified(weight) / magnified_squares : 0;
}

ReportSample::ReportSample(const WeighingRules& rules, std::pmr::memory_resource* memory, MentionVisitor visit_mention)
    : rules_(rules), log_engagement_cap_(std::log(1 + positive("engagement_cap", rules.engagement_cap))),
      memory_(memory), arena_(memory), observations_arena_(&arena_), values_arena_(&arena_),
      visit_mention_(std::move(visit_mention)), subjects_(memory), places_(&arena_),
      observations_(&observations_arena_), origins_(&arena_), values_(&values_arena_), factors_(&arena_),
      latest_classification_(&arena_) {}

void ReportSample::keep_only(std::span<const std::int64_t> subject_ids) {
  std::ranges::sort(kept_subjects_.emplace(subject_ids.begin(), subject_ids.end(), memory_));
}

bool ReportSample::keeps(std::int32_t subject_id) const {
  return !kept_subjects_ || std::ranges::binary_search(*kept_subjects_, subject_id);
}

bool ReportSample::keeps_any(std::string_view mentions) const {
  while (kept_subjects_ && !mentions.empty()) {
    if (keeps(take_mention(mentions).subject_id)) {
      return true;
    }
  }
  return !kept_subjects_;
}

void ReportSample::add(const ClassifiedReport& report) {
  if (report.repeated) {
    std::int64_t& latest = latest_classification_[report.report_id];
    latest = std::max(latest, report.classification_id);
  }
  const double engaged =
      std::min(1.0, std::log(1 + not_negative("engagement", report.engagement)) / log_engagement_cap_);
  OwnFactors own{.source = report.source_weight,
                 .experience = report.experience_weight,
                 .classification = fraction("confidence", report.confidence),
                 .attribution = 1,
                 .recency = half_life_weight(rules_.as_of - report.posted_at, rules_.half_life),
                 .engagement = 1 + rules_.engagement_boost * engaged};

  for (std::string_view packed = report.mentions; !packed.empty();) {
    const Mention mention = take_mention(packed);
    own.attribution = mention.attribution;
    if (mention.given == 0 || !keeps(mention.subject_id)) {
      continue;
    }
    observations_.push_back({report.duplicate_key, report.author_day_key, own.product(), place_of(mention.subject_id),
                             report.source, mention.given});
    origins_.push_back({report.report_id, report.classification_id});
    for (const std::size_t dimension : GivenDimensions(mention.given)) {
      values_.push_back(mention.values[dimension]);
    }
    if (visit_mention_) {
      factors_.push_back(own);
    }
  }
}

std::uint32_t ReportSample::place_of(std::int32_t subject_id) {
  const auto [known, is_new] = places_.try_emplace(subject_id, static_cast<std::uint32_t>(subjects_.size()));
  if (is_new) {
    subjects_.emplace_back().sums.subject_id = subject_id;
  }
  return known->second;
}

void ReportSample::finish(const std::function<void(const SubjectSums&)>& visit) {
  mark_superseded();
  const auto crowds = count_crowds();
  sum(crowds);
  const auto samples = sample_scores(crowds);
  Scatter board;
  for (const ScoreSample& sample : samples) {
    const Scatter own = sample.scatter();
    board = {board.freedom + own.freedom, board.squares + own.squares};
  }
  for (auto sample = samples.begin(); Subject & subject : subjects_) {
    subject.sums.error = sample++->error(board);
    visit(subject.sums);
  }
}

void ReportSample::mark_superseded() {
  if (latest_classification_.empty()) {
    return;
  }
  for (auto observation = observations_.begin(); const auto& [report_id, classification_id] : origins_) {
    const auto latest = latest_classification_.find(report_id);
    observation++->superseded = latest != latest_classification_.end() && latest->second > classification_id;
  }
}

std::pmr::vector<ReportSample::Crowd> ReportSample::count_crowds() {
  std::pmr::vector<Crowd> crowds(observations_.size(), memory_);
  RepeatFilter duplicate_keys(crowds.size(), memory_);
  RepeatFilter author_day_keys(crowds.size(), memory_);
  // Each observation that counts is at first taken to be alone.
  for (std::size_t place = 0; const Observation& observation : observations_) {
    if (observation.own_weight > 0 && !observation.superseded) {
      duplicate_keys.add(observation.subject, observation.duplicate_key);
      author_day_keys.add(observation.subject, observation.author_day_key);
      crowds[place] = {1, 1};
      ++subjects_[observation.subject].sums.duplicate_groups;
      ++subjects_[observation.subject].sums.author_days;
    }
    ++place;
  }

  std::pmr::vector<Entry> entries(memory_);
  entries.reserve(crowds.size());
  const auto suspects = [&](std::int64_t Observation::*key, const RepeatFilter& filter) {
    entries.clear();
    for (std::uint32_t place = 0; const Observation& one : observations_) {
      if (filter.may_repeat(one.subject, one.*key) && crowds[place].copies > 0) {
        entries.push_back({static_cast<std::uint64_t>(one.*key), one.duplicate_key, one.subject, place});
      }
      ++place;
    }
    return std::span(entries);
  };
  for_each_crowd(suspects(&Observation::duplicate_key, duplicate_keys), [&](std::span<Entry> copies) {
    subjects_[copies[0].subject].sums.duplicate_groups -= std::ssize(copies) - 1;
    for (const Entry& entry : copies) {
      crowds[entry.place].copies = static_cast<std::uint32_t>(copies.size());
    }
  });
  for_each_crowd(suspects(&Observation::author_day_key, author_day_keys), [&](std::span<Entry> posts) {
    subjects_[posts[0].subject].sums.author_days -= std::ssize(posts) - 1;
    std::uint32_t groups = 0;
    for_each_run(posts, &Entry::duplicate_key, [&](std::span<Entry>) { ++groups; });
    for (const Entry& entry : posts) {
      crowds[entry.place].author_groups = groups;
    }
  });
  return crowds;
}

void ReportSample::sum(std::span<const Crowd> crowds) {
  auto value = values_.cbegin();
  for (std::size_t next = 0; const Observation& observation : observations_) {
    const std::size_t place = next++;
    auto& [sums, own_scores] = subjects_[observation.subject];
    const auto [copies, author_groups] = crowds[place];
    const bool counts = copies > 0;
    const double weight = crowds[place].share_of(observation.own_weight);

    double profile_weight = 0;
    double profile_score = 0;
    for (const std::size_t dimension : GivenDimensions(observation.given)) {
      const double score = score_of(*value++);
      profile_weight += rules_.profile[dimension];
      profile_score += rules_.profile[dimension] * score;
      if (counts) {
        sums.dimensions[dimension].add(weight);
        sums.weighted_scores[dimension] += weight * score;
      }
    }
    const auto score = profile_weight > 0 ? std::optional(profile_score / profile_weight) : std::nullopt;

    if (counts) {
      sums.all.add(weight);
      sums.source_weights.resize(std::max<std::size_t>(sums.source_weights.size(), observation.source + 1U));
      sums.source_weights[observation.source] += weight;
    }
    if (score && weight > 0) {
      own_scores.merge(Moments<double>::of(*score, magnified(weight)));
    }
    if (visit_mention_ && !observation.superseded) {
      visit_mention_({origins_[place].report_id, origins_[place].classification_id, sums.subject_id, factors_[place],
                      reciprocal(copies), reciprocal(author_groups), weight, score});
    }
  }
  for (auto& [sums, own_scores] : subjects_) {
    const double separate =
        std::min(own_scores.count, static_cast<double>(std::min(sums.duplicate_groups, sums.author_days)));
    if (own_scores.weight > 0 && separate >= rules_.min_error_reports) {
      sums.deviation = without_dust(std::sqrt(own_scores.squared_deviations / own_scores.weight));
    }
    std::ranges::transform(sums.weighted_scores, sums.weighted_scores.begin(), without_dust);
  }
}

std::pmr::vector<ScoreSample> ReportSample::sample_scores(std::span<const Crowd> crowds) const {
  std::pmr::vector<ScoreSample> samples(memory_);
  samples.reserve(subjects_.size());
  for (const auto& [sums, own_scores] : subjects_) {
    PerDimension<DimensionSample> dimensions{};
    std::ranges::transform(sums.dimensions, sums.weighted_scores, dimensions.begin(),
                           [](const auto& one, double scores) {
                             return DimensionSample{one.weight, scores, one.effective_size()};
                           });
    const double size = sums.all.effective_size();
    samples.emplace_back(rules_.shrinking, rules_.profile, dimensions, size,
                         std::min(size, static_cast<double>(std::min(sums.duplicate_groups, sums.author_days))));
  }
  auto value = values_.begin();
  for (std::size_t place = 0; const Observation& observation : observations_) {
    ScoreSample& sample = samples[observation.subject];
    double influence = 0;
    for (const std::size_t dimension : GivenDimensions(observation.given)) {
      influence += sample.influence(dimension, score_of(*value++));
    }
    sample.add_report(crowds[place++].share_of(observation.own_weight), influence);
  }
  return samples;
}

} // namespace merit
