#include "cli/report/contents.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <unordered_map>

#include "core/scoring.hpp"

namespace merit::cli::report {
namespace {

constexpr int steps = 30;
constexpr int evidence_rows = 10;
constexpr int longest_cell = 200;

// PostgreSQL's fixed ids of types.
enum Type : Oid { boolean = 16, json = 114, float8 = 701, timestamptz = 1184, jsonb = 3802 };

struct Row {
  const Result& result;
  int index;

  [[nodiscard]] std::string text(int column) const { return std::string(result.text(index, column)); }

  [[nodiscard]] Number number(int column) const {
    return result.is_null(index, column) ? Number() : std::strtod(result.text(index, column).data(), nullptr);
  }

  // For people. Empty for NULL.
  [[nodiscard]] std::string shown(int column) const {
    switch (result.is_null(index, column) ? InvalidOid : PQftype(result.raw(), column)) {
    case boolean:
      return text(column) == "t" ? "yes" : "no";
    case float8:
      return figure(number(column).value_or(0));
    case timestamptz:
      return text(column).substr(0, std::string_view("YYYY-MM-DD HH:MM").size());
    default:
      return text(column);
    }
  }
};

bool has_column(const Relation& relation, std::string_view name) {
  return std::ranges::find(relation.columns, name, &Column::name) != relation.columns.end();
}

// Leaves out bookkeeping. The first time is the event's own, and leads.
std::vector<Column> columns_for_readers(std::vector<Column> columns) {
  const auto time = std::ranges::find(columns, "timestamptz", &Column::type);
  if (time == columns.end()) {
    return {};
  }
  std::rotate(columns.begin(), time, time + 1);
  const auto is_bookkeeping = [](const Column& column) {
    constexpr std::array names{"id", "subject", "recorded_at", "formula_version", "hash"};
    return std::ranges::find(names, column.name) != names.end() || column.name.ends_with("_id") ||
           column.type == "bytea" || column.type == "date" || column.type == "jsonb";
  };
  columns.erase(std::remove_if(columns.begin() + 1, columns.end(), is_bookkeeping), columns.end());
  return columns;
}

class Reader {
public:
  Reader(Snapshot& snapshot, Contents& contents) : snapshot_(snapshot), contents_(contents) {}

  void read_all() {
    read_standings();
    read_bounds();
    read_components();
    read_history();
    // For a method whose logs have no subject column.
    for (const Relation& view : snapshot_.views()) {
      if (view.name == "evidence") {
        read_evidence(view);
      }
    }
    for (const Relation& log : snapshot_.logs()) {
      read_evidence(log);
    }
    read_publications();
    read_method();
  }

private:
  template <class Use> void each(const std::string& sql, const Connection::Parameters& parameters, Use use) {
    const Result result = snapshot_.connection.query(sql, parameters);
    for (int row = 0; row < result.rows(); ++row) {
      use(Row{result, row});
    }
  }

  // For rows that start with a slug. Those of retired subjects are passed over.
  template <class Use> void each_subject(const std::string& sql, const Connection::Parameters& parameters, Use use) {
    each(sql, parameters, [&](const Row& row) {
      if (const auto place = places_.find(row.text(0)); place != places_.end()) {
        use(contents_.subjects[place->second], row);
      }
    });
  }

  [[nodiscard]] std::string evaluated(const std::string& shape, const std::string& query) const {
    return "merit.evaluate(NULL::" + snapshot_.qualified(shape) + ", '" + query + "', $1)";
  }

  void read_standings() {
    enum { rank, slug, name, category, score, status, formula_version, first_detail };
    each("SELECT * FROM " + snapshot_.qualified("leaderboard_at") + "($1)", {snapshot_.taken_at}, [&](const Row& row) {
      places_[row.text(slug)] = contents_.subjects.size();
      Subject& subject = contents_.subjects.emplace_back();
      subject.slug = row.text(slug);
      subject.name = row.text(name);
      subject.category = row.text(category);
      subject.status = row.text(status);
      subject.now = {row.number(score), row.text(rank)};
      for (int column = first_detail; column < row.result.columns(); ++column) {
        const Oid type = PQftype(row.result.raw(), column);
        if (type != json && type != jsonb && !row.result.is_null(row.index, column) &&
            (type != boolean || row.text(column) == "t")) {
          subject.details.push_back({std::string(row.result.name(column)), row.shown(column), type == boolean});
        }
      }
    });
  }

  void read_bounds() {
    each_subject("SELECT subject, score_low, score_high, rank_best, rank_worst FROM " + evaluated("spread", "spreads"),
                 {snapshot_.taken_at}, [](Subject& subject, const Row& row) {
                   subject.low = row.number(1);
                   subject.high = row.number(2);
                   subject.best_rank = row.text(3);
                   subject.worst_rank = row.text(4);
                 });
  }

  void read_components() {
    each_subject("SELECT subject, component, value, weight, points, arithmetic FROM " +
                     evaluated("explanation", "explanations"),
                 {snapshot_.taken_at}, [](Subject& subject, const Row& row) {
                   subject.components.push_back(
                       {row.text(1), row.number(2), row.number(3).value_or(0), row.number(4), row.text(5)});
                 });
  }

  void read_history() {
    each("SELECT $1::timestamptz - $2::integer * interval '24 hours' * step / $3::integer "
         "FROM generate_series($3::integer, 0, -1) AS step",
         {snapshot_.taken_at, std::to_string(contents_.days), std::to_string(steps)}, [&](const Row& moment) {
           contents_.moments.push_back(moment.shown(0));
           for (Subject& subject : contents_.subjects) {
             subject.history.emplace_back();
           }
           each_subject("SELECT subject, score, rank FROM " + snapshot_.qualified("leaderboard_at") + "($1)",
                        {moment.text(0)}, [](Subject& subject, const Row& row) {
                          subject.history.back() = {row.number(1), row.text(2)};
                        });
         });
  }

  void read_evidence(const Relation& relation) {
    const std::vector<Column> columns = columns_for_readers(relation.columns);
    if (!has_column(relation, "subject") || columns.empty()) {
      return;
    }
    std::string shown;
    for (const Column& column : columns) {
      const std::string name = snapshot_.connection.identifier(column.name);
      shown += ", " + (column.type == "text" && !column.name.ends_with("url") ? shortened(name) : name);
    }
    const std::string order = snapshot_.connection.identifier(columns.front().name) + " DESC" +
                              (has_column(relation, "id") ? ", id DESC" : "");
    const std::size_t source = contents_.sources.size();
    contents_.sources.push_back({relation.name, relation.comment, columns});

    each_subject(
        "SELECT subject, rows_in_all" + shown +
            " FROM (SELECT *, row_number() OVER latest AS recency, count(*) OVER latest AS rows_in_all FROM (" +
            snapshot_.select_all(relation) + ") AS known WINDOW latest AS (PARTITION BY subject ORDER BY " + order +
            " ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)) AS numbered " +
            "WHERE recency <= $1 ORDER BY recency",
        {std::to_string(evidence_rows)}, [&](Subject& subject, const Row& row) {
          if (subject.evidence.empty() || subject.evidence.back().source != source) {
            subject.evidence.push_back({source, row.text(1), {}});
          }
          auto& cells = subject.evidence.back().rows.emplace_back();
          for (int column = 2; column < row.result.columns(); ++column) {
            cells.push_back(row.shown(column));
          }
        });
  }

  static std::string shortened(const std::string& column) {
    const std::string length = std::to_string(longest_cell);
    return "left(" + column + ", " + length + ") || CASE WHEN length(" + column + ") > " + length +
           " THEN '...' ELSE '' END";
  }

  void read_publications() {
    each("SELECT id, as_of, digest, formula_version, (SELECT sum((value -> 'rows')::bigint) FROM jsonb_each(logs)) "
         "FROM " +
             snapshot_.qualified("publications") + " ORDER BY id DESC",
         {}, [&](const Row& row) {
           contents_.publications.push_back({row.text(0), row.shown(1), row.text(2), row.text(3), row.text(4)});
         });
  }

  void read_method() {
    each("SELECT version, " + snapshot_.qualified("methodology") + "(), full_marks FROM " +
             snapshot_.qualified("formula_at") + "($1), " + evaluated("score_scale", "best_possible"),
         {snapshot_.taken_at}, [&](const Row& row) {
           contents_.formula_version = row.text(0);
           contents_.methodology = row.text(1);
           contents_.full_marks = row.number(2).value_or(0);
         });
  }

  Snapshot& snapshot_;
  Contents& contents_;
  std::unordered_map<std::string, std::size_t> places_;
};

} // namespace

Contents read_contents(Snapshot& snapshot, const std::string& board, int days) {
  Contents contents{};
  contents.board = board;
  contents.days = days;
  Reader(snapshot, contents).read_all();
  return contents;
}

} // namespace merit::cli::report
