#include "cli/report/contents.hpp"

#include <algorithm>
#include <limits>

#include "cli/fixed.hpp"
#include "cli/report/text.hpp"

namespace merit::cli::report {
namespace {

using client::Result;
using client::Row;
using client::Type;

constexpr int steps = 30;

// A query of the board about the subject whose slug is $2, which need not score the others.
std::string alone(const std::string& type, const std::string& query, const std::string& moment,
                  const std::string& more = "") {
  return "merit.evaluate(NULL::board." + type + ", '" + query + "', " + moment +
         ", params => board.params_about((SELECT board.subject_slug($2)), " + moment + ')' + more + ')';
}

// As the server reads a text[].
std::string array_of(const std::vector<std::string>& texts) {
  std::string array;
  for (const std::string& text : texts) {
    array += (array.empty() ? "{\"" : ",\"") + replaced(replaced(text, "\\", "\\\\"), "\"", "\\\"") + '"';
  }
  return array + '}';
}

// "board." is a schema only where it is a whole word, and a name follows.
std::string in_schema(const std::string& sql, const std::string& schema) {
  constexpr std::string_view mark = "board.";
  const auto is_letter = [&](std::size_t at) { return at < sql.size() && sql[at] >= 'a' && sql[at] <= 'z'; };
  std::string placed;
  std::size_t copied = 0;
  for (std::size_t at = sql.find(mark); at != std::string::npos; at = sql.find(mark, at + 1)) {
    if (!is_letter(at - 1) && is_letter(at + mark.size())) {
      placed += sql.substr(copied, at - copied) + schema + '.';
      copied = at + mark.size();
    }
  }
  return placed + sql.substr(copied);
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line);
  }
  return lines;
}

} // namespace

Contents::Contents(client::Snapshot& snapshot, const Templates& templates, int trend_days)
    : method(snapshot.board.method), taken_at(snapshot.taken_at), days(trend_days), snapshot_(snapshot),
      templates_(templates) {
  const Result about = run("SELECT version, (SELECT string_agg(object, E'\\n') FROM board.access "
                           "WHERE level = 'read' AND privilege = 'SELECT') FROM board.formula_at($1)");
  formula_version = about[0].text(0);
  std::ranges::move(lines_of(about[0].text(1)), std::inserter(relations_, relations_.end()));
  for (const Query* query : queries("terms")) {
    for (const Row row : run(query->sql)) {
      terms.known[row.text(0)] = {row.text(1), row.text(2)};
    }
  }
}

std::vector<const Query*> Contents::queries(const std::string& start) const {
  std::vector<const Query*> found = templates_.queries(method, start);
  std::erase_if(found, [&](const Query* query) { return !query->needs.empty() && !relations_.contains(query->needs); });
  return found;
}

Result Contents::run(const std::string& sql, const std::optional<std::string>& key) {
  // The first clause only gives the parameters their types.
  return snapshot_.connection.query("WITH typed AS (SELECT $1::timestamptz, $2::text, $3::integer) SELECT * FROM (\n" +
                                        in_schema(sql, snapshot_.board.schema) + "\n) AS shown",
                                    {taken_at, key, std::to_string(decimals())});
}

Result Contents::run_focused(const std::string& sql, const std::string& ending) {
  return focus_ == nullptr ? run(sql)
                           : run("SELECT * FROM (\n" + sql + "\n) AS every WHERE subject = ANY ($2::text[]) " + ending,
                                 array_of(focus_->slugs));
}

std::optional<std::string> Contents::focused_slug() const {
  return focus_ == nullptr ? std::nullopt : std::optional(focus_->slug);
}

Subject* Contents::find(const std::string& slug) {
  const auto found = by_slug_.find(slug);
  return found == by_slug_.end() ? nullptr : found->second;
}

std::string Contents::score(const Number& number) const { return number ? fixed(*number, decimals()) : ""; }

void Contents::need(Part part) {
  for (; parts_read_ <= static_cast<int>(part); ++parts_read_) {
    switch (static_cast<Part>(parts_read_)) {
    case Part::subjects:
      read_subjects();
      break;
    case Part::scale:
      read_scale();
      break;
    case Part::standings:
      read_standings();
      break;
    case Part::bounds:
      read_bounds();
      break;
    case Part::history:
      read_history();
      read_trends();
      break;
    case Part::records:
      read_components();
      for (const Query* query : queries("subject/")) {
        read_section(*query, false);
      }
      for (const Query* query : queries("evidence/")) {
        read_section(*query, true);
      }
      read_changes();
      break;
    }
  }
}

void Contents::read_subjects() {
  const Result all = run("SELECT slug, name, category, array_to_string(slug || earlier_slugs, E'\\n'), merged_into, "
                         "retired FROM board.current_subjects");
  subjects.resize(static_cast<std::size_t>(all.rows()));
  auto subject = subjects.begin();
  for (const Row row : all) {
    subject->slug = row.text(0);
    subject->name = row.text(1);
    subject->category = row.text(2);
    subject->slugs = lines_of(row.text(3));
    subject->merged_into = row.text(4);
    subject->is_retired = row.is_true(5);
    for (const std::string& slug : subject->slugs) {
      by_slug_[slug] = &*subject;
    }
    ++subject;
  }
}

void Contents::read_scale() {
  // Without a focus, or a score of that subject, it takes the whole board.
  full_marks = run("SELECT coalesce((SELECT * FROM " + alone("score_scale", "lone_best_possible", "$1") +
                       " WHERE $2 IS NOT NULL), "
                       "(SELECT * FROM merit.evaluate(NULL::board.score_scale, 'best_possible', $1)))",
                   focused_slug())[0]
                   .number(0)
                   .value_or(0);
}

void Contents::place_next(Subject& subject, std::string rank) {
  ranked[subject.category] += rank.empty() ? 0U : 1U;
  subject.now.rank = std::move(rank);
  subject.place = standings.size();
  standings.push_back(&subject);
}

void Contents::read_standings() {
  enum { rank, slug, name, category, score, status, version, first_detail };
  // The rank of a subject in focus comes with the bounds, which take every subject's score anyway.
  const Result all = focus_ == nullptr ? run("SELECT * FROM board.leaderboard_at($1)")
                                       : run("SELECT * FROM " + alone("standing", "lone_standing", "$1"), focus_->slug);
  for (const Row row : all) {
    Subject& subject = *by_slug_.at(row.text(slug));
    subject.now.score = row.number(score);
    if (focus_ == nullptr) {
      place_next(subject, row.text(rank));
    }
    if (row.is_null(rank)) {
      subject.badges.push_back(row.text(status));
    }
    for (int column = first_detail; column < all.columns(); ++column) {
      if (row.type(column) == Type::boolean) {
        if (row.is_true(column)) {
          subject.badges.push_back(all.name(column));
        }
      } else if (!row.is_null(column) && terms.known.contains(all.name(column))) {
        subject.details.push_back({all.name(column), shown(row, column)});
      }
    }
  }
}

void Contents::read_bounds() {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  for (const Row row : run("SELECT subject, score_low, score_high, rank_best, rank_worst, rank "
                           "FROM merit.evaluate(NULL::board.spread, 'spreads', $1)")) {
    Subject& subject = *by_slug_.at(row.text(0));
    subject.low = row.number(1);
    subject.high = row.number(2);
    subject.best_rank = row.text(3);
    subject.worst_rank = row.text(4);
    if (focus_ != nullptr) {
      place_next(subject, row.text(5));
    }
    low = std::min(low, subject.low.value_or(low));
    high = std::max(high, subject.high.value_or(high));
  }
  scale = {0, full_marks, false};
  if (full_marks == 0 && low <= high) {
    const double step = round_step(std::max(high - low, 1.0) / 10);
    scale = {std::floor(low / step) * step, (std::floor(high / step) + 1) * step, true};
  }
}

void Contents::read_history() {
  const std::string earlier = "SELECT step, $1 - " + std::to_string(days) + " * interval '24 hours' * (" +
                              std::to_string(steps) + " - step) / " + std::to_string(steps) +
                              " AS moment FROM generate_series(0, " + std::to_string(steps - 1) + ") AS step";
  for (const Row row : run(earlier)) {
    moments.push_back(row.text(1));
  }
  moments.push_back(taken_at);
  for (Subject& subject : subjects) {
    if (focus_ == nullptr || focus_ == &subject) {
      subject.history.resize(steps);
      subject.history.push_back(subject.now);
    }
  }
  const std::string source =
      focus_ == nullptr ? "board.leaderboard_at(moment)" : alone("standing", "lone_standing", "moment");
  const std::string past =
      "SELECT subject, step, score, rank FROM (" + earlier + ") AS moments, " + source + " WHERE score IS NOT NULL";
  for (const Row row : run(past, focused_slug())) {
    by_slug_.at(row.text(0))->history.at(static_cast<std::size_t>(row.integer(1))) = {row.number(2), row.text(3)};
  }
}

// A method with a test of its own says so in trend.sql.
void Contents::read_trends() {
  if (const auto own = queries("trend"); !own.empty()) {
    trend_heading = own.front()->heading;
    trend_note = own.front()->caption;
    for (const Row row : run_focused(own.front()->sql)) {
      Subject& subject = *by_slug_.at(row.text(0));
      subject.change = row.number(1);
      subject.is_significant = row.is_true(2);
    }
    return;
  }
  trend_heading = "Last " + counted(static_cast<std::size_t>(days), "day");
  trend_note = "A change is in colour only if it is larger than noise, and than a hundredth of the scale.";
  for (Subject& subject : subjects) {
    if (const Number& now = subject.now.score; now && !subject.history.empty() && subject.history.front().score) {
      subject.change = *now - subject.history.front().score.value_or(0);
      // Both ends are taken to be as uncertain as today's.
      const double noise = std::sqrt(2) * (subject.high.value_or(*now) - subject.low.value_or(*now)) / 2;
      subject.is_significant = std::abs(*subject.change) > std::max(noise, (scale.high - scale.low) / 100);
    }
  }
}

void Contents::read_components() {
  const std::string source = focus_ == nullptr
                                 ? "merit.evaluate(NULL::board.explanation, 'explanations', $1)"
                                 : alone("explanation", "explained", "$1", ", argument => board.subject_slug($2)");
  for (const Row row :
       run("SELECT subject, component, value, weight, points, arithmetic, sentence FROM " + source, focused_slug())) {
    // The page has a section of its own for what explain adds about retractions.
    const std::string arithmetic = row.text(5);
    by_slug_.at(row.text(0))
        ->components.push_back({row.text(1), row.number(2), row.number(3).value_or(0), row.number(4),
                                arithmetic.substr(0, arithmetic.rfind(". Retracted rows of this subject: ")),
                                row.text(6)});
  }
}

// Of evidence, one row more than is shown tells that there are others.
void Contents::read_section(const Query& query, bool is_evidence) {
  const std::string latest_first = "ORDER BY \"Time\" DESC, id DESC";
  const std::string most = std::to_string(latest_rows + 1);
  Result rows = !is_evidence ? run_focused(query.sql)
                : focus_ != nullptr
                    ? run_focused(query.sql, latest_first + " LIMIT " + most)
                    : run("SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY subject COLLATE \"C\" " +
                          latest_first + ") AS recency FROM (\n" + query.sql +
                          "\n) AS every) AS numbered WHERE recency <= " + most + " ORDER BY recency");
  for (int index = 0; index < rows.rows(); ++index) {
    if (Subject* subject = find(rows[index].text(0))) {
      subject->rows.resize(sections.size() + 1);
      subject->rows.back().push_back(index);
    }
  }
  sections.push_back({&query, is_evidence, Table(std::move(rows))});
}

std::string Contents::all_changes() const {
  std::string all;
  for (const Query* query : queries("changes/")) {
    all += (all.empty() ? "(\n" : " UNION ALL (\n") + query->sql + "\n)";
  }
  return "(" + all + ") AS changes (at, id, kind, slugs, what, reason)";
}

void Contents::read_changes() {
  changes.emplace(run("SELECT array_to_string(slugs, E'\\n'), 1 - extract(EPOCH FROM $1 - at)::float8 / 86400 / " +
                      std::to_string(days) +
                      R"(, kind AS "Change", at AS "Time", what AS "What happened", reason AS "Reason" FROM )" +
                      all_changes() + " ORDER BY at DESC, id DESC"));
  for (int index = 0; index < changes->result.rows(); ++index) {
    const Row row = changes->result[index];
    const auto add = [&](Subject& subject) {
      if (subject.changes.size() <= latest_rows) {
        subject.changes.push_back(index);
      }
    };
    if (row.is_null(0)) {
      std::ranges::for_each(subjects, add);
    }
    for (const std::string& slug : lines_of(row.text(0))) {
      if (Subject* subject = find(slug)) {
        add(*subject);
      }
    }
  }
}

} // namespace merit::cli::report
