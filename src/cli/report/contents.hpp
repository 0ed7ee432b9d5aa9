// What a site says of one board. Each part is read when a page first asks for it, for every subject at once, or
// for the one that focus_on() names.
#pragma once

#include <set>
#include <unordered_map>

#include "cli/report/chart.hpp"
#include "cli/report/table.hpp"
#include "cli/report/templates.hpp"
#include "client/snapshot.hpp"

namespace merit::cli::report {

struct Component {
  std::string name;
  Number value;
  double weight;
  Number points;
  std::string arithmetic;
  std::string sentence;
};

// One of the method's own leaderboard columns.
struct Detail {
  std::string name;
  std::string value;
};

struct Subject {
  // Always there.
  std::string slug;
  std::string name;
  std::string category;
  std::vector<std::string> slugs; // with the earlier ones
  std::string merged_into;
  bool is_retired = false;
  // Part::standings
  std::size_t place = 0; // in Contents::standings
  Placing now;
  std::vector<std::string> badges;
  std::vector<Detail> details;
  // Part::bounds
  Number low;
  Number high;
  std::string best_rank;
  std::string worst_rank;
  // Part::history
  std::vector<Placing> history; // one for each of Contents::moments
  Number change;
  bool is_significant = false;
  // Part::records
  std::vector<Component> components;
  std::vector<std::vector<int>> rows; // for each of Contents::sections
  std::vector<int> changes;           // rows of Contents::changes
};

struct Section {
  const Query* query;
  bool is_evidence;
  Table table;
};

class Contents {
public:
  enum class Part { subjects, scale, standings, bounds, history, records };

  static constexpr std::size_t latest_rows = 10;

  Contents(client::Snapshot& snapshot, const Templates& templates, int trend_days);

  // With those that it rests on, which come before it.
  void need(Part part);
  void focus_on(const Subject& subject) { focus_ = &subject; }
  // Each past rank takes a whole leaderboard, which is too much for one subject's page.
  [[nodiscard]] bool has_past_ranks() const { return focus_ == nullptr; }

  // Nothing, unless some subject has or had that slug.
  Subject* find(const std::string& slug);
  // Those that apply to this board.
  [[nodiscard]] std::vector<const Query*> queries(const std::string& start) const;
  // In the SQL, "board." stands for the schema, $1 is the site's moment, $2 the key and $3 a score's decimals.
  client::Result run(const std::string& sql, const std::optional<std::string>& key = {});
  [[nodiscard]] std::string all_changes() const;

  [[nodiscard]] int decimals() const { return full_marks > 0 && full_marks < 100 ? 2 : 1; }
  [[nodiscard]] std::string score(const Number& number) const;

  const std::string& method;
  const std::string& taken_at;
  int days;
  std::string formula_version;
  Terms terms;

  std::vector<Subject> subjects;
  double full_marks = 0;           // 0 while no subject has a score, and for ratings, which are out of nothing
  std::vector<Subject*> standings; // in the leaderboard's order
  std::map<std::string, std::size_t> ranked; // by category
  Scale scale{};
  std::vector<std::string> moments; // the last is the site's own
  std::string trend_heading;
  std::string trend_note;
  std::vector<Section> sections;
  std::optional<Table> changes;

private:
  void read_subjects();
  void read_scale();
  void place_next(Subject& subject, std::string rank);
  void read_standings();
  void read_bounds();
  void read_history();
  void read_trends();
  void read_components();
  void read_section(const Query& query, bool is_evidence);
  void read_changes();
  [[nodiscard]] std::optional<std::string> focused_slug() const;
  // Of a query that has a column subject, the rows of the subjects in focus.
  client::Result run_focused(const std::string& sql, const std::string& ending = "");

  client::Snapshot& snapshot_;
  const Templates& templates_;
  std::set<std::string> relations_;
  std::unordered_map<std::string, Subject*> by_slug_;
  const Subject* focus_ = nullptr;
  int parts_read_ = 0;
};

} // namespace merit::cli::report
