// Reads a period's reports into a ReportSample, and returns its rows.
#include <memory>

#include <sys/mman.h>

#include "base/checks.hpp"
#include "board/pg/board.hpp"
#include "board/pg/params.hpp"
#include "methods/agent_pulse/pg/classifications.hpp"
#include "methods/agent_pulse/pg/report_sums.hpp"
#include "methods/agent_pulse/report_sample.hpp"
#include "pg/call.hpp"
#include "pg/json_field.hpp"
#include "pg/memory.hpp"

using namespace merit;
using namespace merit::pg;

namespace {

constexpr double heaviest = 1e6;

// memory(), which asks for huge pages where the system leaves that to programs. With small pages, taking and finding
// them is a fifth of the time of a large sample.
class LargeBlocks final : public std::pmr::memory_resource {
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    void* block = memory()->allocate(bytes, alignment);
#ifdef MADV_HUGEPAGE
    constexpr std::size_t huge_page = 2U << 20U;
    if (void* start = block; std::align(huge_page, huge_page, start, bytes) != nullptr) {
      madvise(start, bytes - bytes % huge_page, MADV_HUGEPAGE);
    }
#endif
    return block;
  }
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    memory()->deallocate(block, bytes, alignment);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

// One of the formula's tables of weights. A name that it no longer lists weighs nothing.
class WeightTable {
public:
  explicit WeightTable(const JsonField& table) {
    table.for_each_member([&](const JsonField& member) {
      names_.push_back(member.key());
      weights_.push_back(member.number(0, heaviest));
    });
    weights_.push_back(0);
  }

  [[nodiscard]] std::uint16_t number_of(std::string_view name) const {
    return static_cast<std::uint16_t>(std::ranges::find(names_, name) - names_.begin());
  }
  [[nodiscard]] double weight(std::uint16_t number) const { return weights_[number]; }
  [[nodiscard]] double weight(std::string_view name) const { return weights_[number_of(name)]; }

private:
  std::vector<std::string_view> names_;
  std::vector<double> weights_;
};

// The arguments are (log, as_of, half_life, params, cut [, subject_ids]).
void weigh(Call call, ReportSample::MentionVisitor visit_mention,
           const std::function<void(const SubjectSums&)>& visit) {
  const Board board(call.required<RelationId>(0, "log").oid);
  auto* params = call.required<Jsonb*>(3, "params");
  const auto cut = call.maybe<Jsonb*>(4);
  const JsonField formula(params, "formula");
  const WeightTable sources(formula["sources"]);
  const WeightTable kinds(formula["kinds"]);
  const WeightTable experiences(formula["experiences"]);
  const WeightTable profile(formula["profiles"][formula["profile"].text()]);

  WeighingRules rules{.as_of = call.required<Moment>(1, "as_of"),
                      .half_life = call.required<Span>(2, "half_life"),
                      .engagement_boost = number(params, "engagement_boost"),
                      .engagement_cap = number(params, "engagement_cap"),
                      .profile = {},
                      .min_error_reports = optional_number(params, "min_error_reports").value_or(1),
                      .shrinking = {number(params, "prior_weight"), number(params, "min_evidence")}};
  std::ranges::transform(dimension_names, rules.profile.begin(), [&](auto name) { return profile.weight(name); });
  LargeBlocks blocks;
  ReportSample sample(rules, &blocks, std::move(visit_mention));
  if (call.size() > 5 && !call.is_null(5)) {
    sample.keep_only(call.get<std::span<const std::int64_t>>(5));
  }

  each_usable_classification(board, rules.as_of, span(params, "period"), cut, [&](const Classification& row) {
    if (!row.repeated && !sample.keeps_any(row.mentions)) {
      return;
    }
    const std::uint16_t source = sources.number_of(row.source);
    sample.add({.report_id = row.report_id,
                .classification_id = row.id,
                .repeated = row.repeated,
                .posted_at = row.posted_at,
                .duplicate_key = row.duplicate_key,
                .author_day_key = row.author_day_key,
                .source = source,
                .source_weight = sources.weight(source),
                .experience_weight = kinds.weight(row.kind) * experiences.weight(row.experience),
                .confidence = row.confidence,
                .engagement = row.engagement,
                .mentions = row.mentions});
  });
  sample.finish(visit);
}

template <class Number, class Field> PerDimension<Number> of_dimensions(const SubjectSums& sums, Field field) {
  PerDimension<Number> numbers{};
  std::ranges::transform(sums.dimensions, numbers.begin(), field);
  return numbers;
}

} // namespace

void merit::pg::sum_reports(Call call, const std::function<void(std::span<const Value>)>& visit) {
  using Floats = std::span<const double>;
  weigh(call, {}, [&](const SubjectSums& sums) {
    const auto error = [&](double ScoreError::*field) {
      return sums.error ? std::optional(without_dust(*sums.error.*field)) : std::nullopt;
    };
    const std::initializer_list<Value> row{
        sums.subject_id,
        sums.all.reports,
        sums.all.effective_size(),
        sums.duplicate_groups,
        sums.author_days,
        sums.deviation,
        Floats(sums.source_weights),
        std::span<const std::int64_t>(of_dimensions<std::int64_t>(sums, &WeightSums::reports)),
        Floats(of_dimensions<double>(sums, &WeightSums::weight)),
        Floats(sums.weighted_scores),
        Floats(of_dimensions<double>(sums, &WeightSums::effective_size)),
        error(&ScoreError::std_error),
        error(&ScoreError::mean),
        error(&ScoreError::size),
        error(&ScoreError::prior_size),
        error(&ScoreError::pull),
        error(&ScoreError::deviation)};
    visit({row.begin(), row.size()});
  });
}

MERIT_FUNCTION(merit_report_sums) {
  ResultRows rows(call);
  sum_reports(call, [&](std::span<const Value> row) { rows.add(row); });
  return 0;
}

MERIT_FUNCTION(merit_weigh_reports) {
  ResultRows rows(call);
  const auto add = [&](const WeighedMention& mention) {
    const OwnFactors& own = mention.own;
    rows.add({mention.report_id, mention.classification_id, mention.subject_id, own.source, own.experience,
              own.classification, own.attribution, own.recency, own.engagement, mention.duplication,
              mention.author_frequency, mention.weight, mention.score});
  };
  weigh(call, add, [](const SubjectSums&) {});
  return 0;
}

MERIT_FUNCTION(merit_unpack_mentions) {
  ResultRows rows(call);
  for (std::string_view packed = call.get<Bytes>(0).view; !packed.empty();) {
    const Mention mention = take_mention(packed);
    for (const std::size_t dimension : GivenDimensions(mention.given)) {
      rows.add({mention.subject_id, mention.attribution, dimension_names[dimension], mention.values[dimension]});
    }
  }
  return 0;
}
