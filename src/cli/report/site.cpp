// Fills in the templates. Mustache looks a missing key up in the enclosing section, so every key is always set.
#include "cli/report/site.hpp"

#include <algorithm>
#include <span>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <kainjow/mustache.hpp>

#include "cli/embedded.hpp"
#include "cli/report/chart.hpp"
#include "cli/report/text.hpp"
#include "core/scoring.hpp"

namespace merit::cli::report {
namespace {

using kainjow::mustache::data;
using kainjow::mustache::list;
using kainjow::mustache::mustache;
using kainjow::mustache::object;

constexpr std::size_t subjects_per_page = 500;

std::string source(const std::string& name) { return std::string(embedded("src/cli/report/templates/" + name)); }

// An empty string would count as true.
data unless_empty(const std::string& text) { return text.empty() ? data(false) : data(text); }

std::string percent(double part, double whole) {
  return decimal(whole > 0 ? std::clamp(100 * part / whole, 0.0, 100.0) : 0, 1) + '%';
}

std::string leaderboard_page(std::size_t page) {
  return page == 0 ? "index.html" : "page-" + std::to_string(page + 1) + ".html";
}

class Site {
public:
  Site(const Contents& contents, const std::string& title, OutputFolder& folder)
      : contents_(contents), title_(title), folder_(folder) {
    for (const Subject& subject : contents.subjects) {
      ranked_[subject.category] += subject.now.rank.empty() ? 0U : 1U;
    }
  }

  void write_all() {
    const std::span subjects(contents_.subjects);
    const std::size_t pages = std::max<std::size_t>(1, (subjects.size() + subjects_per_page - 1) / subjects_per_page);
    for (std::size_t page = 0; page < pages; ++page) {
      const auto rest = subjects.subspan(page * subjects_per_page);
      const auto shown = rest.first(std::min(rest.size(), subjects_per_page));
      write_leaderboard(shown, page, pages);
      for (const Subject& subject : shown) {
        write_subject(subject, page);
      }
    }
    write_methodology();
    write_page("publications.html", "publications", "Publications", {{"publications", publications()}});
    folder_.write("style.css", source("style.css"));
  }

private:
  std::string render(const std::string& name, const data& values) {
    auto known = templates_.find(name);
    if (known == templates_.end()) {
      known = templates_.emplace(name, source(name + ".html")).first;
    }
    std::string html;
    known->second.render(values, [&](const std::string& part) { html += part; });
    if (!known->second.is_valid()) {
      throw std::logic_error(name + ".html: " + known->second.error_message());
    }
    return html;
  }

  void write_page(const std::string& path, const std::string& kind, const std::string& heading, const object& own) {
    const std::string& now = contents_.moments.back();
    data values(own);
    values["title"] = data(title_);
    values["heading"] = unless_empty(heading);
    values["root"] = data(path.find('/') == std::string::npos ? "" : "../");
    values["is_" + kind] = data(true);
    values["board"] = data(contents_.board);
    values["as_of"] = data(long_date(now) + ',' + now.substr(now.find(' ')) + " UTC");
    values["formula_version"] = data(contents_.formula_version);
    values["full_marks"] = unless_empty(contents_.full_marks > 0 ? figure(contents_.full_marks) : "");
    values["period"] = data(std::to_string(contents_.days) + (contents_.days == 1 ? " day" : " days"));
    values["latest"] = contents_.publications.empty() ? data(false) : publication(contents_.publications.front());
    values["body"] = data(render(kind, values));
    folder_.write(path, render("layout", values));
  }

  [[nodiscard]] int decimals() const { return contents_.full_marks >= 100 ? 1 : 2; }

  [[nodiscard]] std::string score(const Number& number) const { return number ? decimal(*number, decimals()) : ""; }

  // What both the leaderboard and a subject's own page show.
  [[nodiscard]] object standing(const Subject& subject, const Chart& chart) const {
    const double full = contents_.full_marks;
    const double now = subject.now.score.value_or(0);
    const double low = subject.low.value_or(now);
    const double high = subject.high.value_or(now);
    const Number& first = subject.history.front().score;
    const std::string change = first && subject.now.score ? score(std::abs(now - *first)) : "";
    const bool has_moved = !change.empty() && change != score(0.0);
    list flags;
    for (const Detail& detail : subject.details) {
      if (detail.is_flag) {
        flags.emplace_back(label(detail.name));
      }
    }
    if (subject.now.rank.empty()) {
      flags.emplace_back(label(subject.status));
    }
    return {{"name", subject.name},
            {"page", page_name(subject.slug)},
            {"rank", unless_empty(subject.now.rank)},
            {"is_first", subject.now.rank == "1"},
            {"flags", flags},
            {"score", unless_empty(score(subject.now.score))},
            {"score_at", percent(now, full)},
            {"has_range", score(low) != score(high)},
            {"low", score(low)},
            {"high", score(high)},
            {"low_at", percent(low, full)},
            {"high_at", percent(high, full)},
            {"line", unless_empty(chart.line())},
            {"direction", !has_moved     ? "level"
                          : now > *first ? "up"
                                         : "down"},
            {"change", unless_empty(has_moved ? (now > *first ? "+" : "−") + change : change)}};
  }

  void write_leaderboard(std::span<const Subject> subjects, std::size_t page, std::size_t pages) {
    list categories;
    for (const Subject& subject : subjects) {
      if (categories.empty() || subject.category != (&subject - 1)->category) {
        const bool needs_name = subject.category.empty() && ranked_.size() > 1;
        categories.emplace_back(
            object{{"category", unless_empty(needs_name ? "No category" : subject.category)}, {"subjects", list()}});
      }
      categories.back()["subjects"].push_back(standing(subject, Chart(subject.history, contents_.full_marks)));
    }
    list links;
    for (std::size_t other = 0; other < pages; ++other) {
      links.emplace_back(
          object{{"href", leaderboard_page(other)}, {"number", std::to_string(other + 1)}, {"is_here", other == page}});
    }
    // The method's first paragraph, which follows the heading.
    const std::size_t start = contents_.methodology.find("\n\n") + 2;
    const std::string lede = contents_.methodology.substr(start, contents_.methodology.find("\n\n", start) - start);
    write_page(leaderboard_page(page), "leaderboard", page == 0 ? "" : "Page " + std::to_string(page + 1),
               {{"lede", html_of(lede)},
                {"count", grouped(std::to_string(contents_.subjects.size()))},
                {"categories", categories},
                {"has_pages", pages > 1},
                {"pages", links}});
  }

  void write_subject(const Subject& subject, std::size_t page) {
    const Chart chart(subject.history, contents_.full_marks);
    const list facts = facts_of(subject);
    object values = standing(subject, chart);
    values.insert(
        {{"slug", unless_empty(boost::iequals(subject.slug, subject.name) ? "" : subject.slug)},
         {"category", unless_empty(subject.category)},
         {"back", leaderboard_page(page)},
         {"peers", grouped(std::to_string(ranked_.at(subject.category)))},
         {"rank_range",
          unless_empty(subject.best_rank == subject.worst_rank ? "" : subject.best_rank + " to " + subject.worst_rank)},
         {"components", components(subject)},
         {"facts", facts},
         {"has_facts", !facts.empty()},
         {"chart", chart.is_empty() ? data(false) : history(subject, chart)}});
    list tables;
    for (const Evidence& rows : subject.evidence) {
      tables.push_back(evidence(rows));
    }
    values.emplace("evidence", tables);
    write_page("subjects/" + page_name(subject.slug), "subject", subject.name, values);
  }

  [[nodiscard]] list components(const Subject& subject) const {
    list parts;
    for (const Component& part : subject.components) {
      parts.emplace_back(object{{"component", label(part.name)},
                                {"counts", part.weight > 0},
                                {"weight", percent(part.weight, 1)},
                                {"value_at", percent(part.value.value_or(0), 1)},
                                {"points", unless_empty(score(part.points))},
                                {"most_points", score(part.weight * contents_.full_marks)},
                                {"arithmetic", part.arithmetic}});
    }
    return parts;
  }

  // Those that repeat a component are left out.
  static list facts_of(const Subject& subject) {
    list facts;
    for (const Detail& detail : subject.details) {
      if (!detail.is_flag && std::ranges::count(subject.components, detail.name, &Component::name) == 0) {
        facts.emplace_back(object{{"label", label(detail.name)}, {"value", detail.value}});
      }
    }
    return facts;
  }

  [[nodiscard]] data history(const Subject& subject, const Chart& chart) const {
    list ticks;
    for (const double tick : chart.ticks()) {
      ticks.emplace_back(object{{"y", percent(chart.y(tick), 100)}, {"label", figure(tick)}});
    }
    list points;
    for (std::size_t at = subject.history.size(); at-- > 0;) {
      const Placing& placing = subject.history[at];
      points.emplace_back(
          object{{"moment", contents_.moments[at]}, {"score", score(placing.score)}, {"rank", placing.rank}});
    }
    return object{{"area", chart.area()},
                  {"ticks", ticks},
                  {"points", points},
                  {"end_y", unless_empty(subject.now.score ? percent(chart.y(*subject.now.score), 100) : "")},
                  {"first_day", long_date(contents_.moments.front())},
                  {"middle_day", long_date(contents_.moments[contents_.moments.size() / 2])},
                  {"last_day", long_date(contents_.moments.back())}};
  }

  // Columns that are empty in all of these rows are left out.
  [[nodiscard]] data evidence(const Evidence& found) const {
    const Relation& log = contents_.sources[found.source];
    list headings;
    list rows(found.rows.size(), data("cells", list()));
    for (std::size_t column = 0; column < log.columns.size(); ++column) {
      if (std::ranges::all_of(found.rows, [&](const auto& row) { return row[column].empty(); })) {
        continue;
      }
      const Column& about = log.columns[column];
      const char* kind = about.is_number ? "number" : about.type == "text" ? "words" : "fixed";
      headings.emplace_back(object{{"text", label(about.name)}, {"kind", kind}});
      for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::string& text = found.rows[row][column];
        rows[row]["cells"].push_back(
            object{{"text", text}, {"kind", kind}, {"is_link", about.name.ends_with("url") && is_web_address(text)}});
      }
    }
    const bool is_whole = found.total == std::to_string(rows.size());
    return object{
        {"log", unless_empty(log.name == "evidence" ? "" : label(log.name))},
        {"comment", log.comment},
        {"extent", is_whole ? "" : "The latest " + std::to_string(rows.size()) + " of " + grouped(found.total) + '.'},
        {"headings", headings},
        {"rows", rows}};
  }

  static data publication(const Publication& sealed) {
    return object{{"id", sealed.id},
                  {"sealed_at", sealed.as_of},
                  {"day", long_date(sealed.as_of)},
                  {"digest", sealed.digest},
                  {"version", sealed.formula_version},
                  {"new_rows", grouped(sealed.new_rows) + (sealed.new_rows == "1" ? " new row" : " new rows")}};
  }

  [[nodiscard]] list publications() const {
    list all;
    std::ranges::transform(contents_.publications, std::back_inserter(all), publication);
    return all;
  }

  void write_methodology() {
    std::string html = html_of(contents_.methodology);
    boost::replace_all(html, "<table>", R"(<div class="scroll card" tabindex="0"><table>)");
    boost::replace_all(html, "</table>", "</table></div>");
    write_page("methodology.html", "methodology", "Methodology", {{"html", html}});
  }

  const Contents& contents_;
  const std::string& title_;
  OutputFolder& folder_;
  std::map<std::string, std::size_t> ranked_; // by category
  std::map<std::string, mustache> templates_;
};

} // namespace

void write_site(const Contents& contents, const std::string& title, OutputFolder& folder) {
  Site(contents, title, folder).write_all();
}

} // namespace merit::cli::report
