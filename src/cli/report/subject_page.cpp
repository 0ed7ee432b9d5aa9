#include "cli/report/subject_page.hpp"

#include <algorithm>
#include <numeric>

#include "cli/fixed.hpp"
#include "cli/report/text.hpp"
#include "stats/scoring.hpp"

namespace merit::cli::report {
namespace {

// The parts, each rounded up or down so that they add up to the total as it is shown. Those that are nearest to
// being rounded the other way give way.
std::vector<double> rounded_to_total(std::vector<double> parts, const std::string& total, int decimals) {
  const double unit = std::pow(10, -decimals);
  std::vector<double> losses;
  double missing = std::round(std::stod(total) / unit);
  for (double& part : parts) {
    const double units = std::round(part / unit);
    losses.push_back(part / unit - units);
    missing -= units;
    part = units * unit;
  }
  const double direction = missing > 0 ? 1 : -1;
  for (std::size_t moved = 0; moved < parts.size() && static_cast<double>(moved) < std::abs(missing); ++moved) {
    const auto loss = direction > 0 ? std::ranges::max_element(losses) : std::ranges::min_element(losses);
    parts[static_cast<std::size_t>(loss - losses.begin())] += direction * unit;
    *loss -= direction;
  }
  return parts;
}

std::string place_on(const Scale& scale, double score) { return percent(score - scale.low, scale.high - scale.low); }

std::vector<Values> components(const Contents& contents, const Subject& subject) {
  std::vector<double> points;
  std::vector<double> most;
  for (const Component& part : subject.components) {
    points.push_back(part.points.value_or(0));
    most.push_back(part.weight * contents.full_marks);
  }
  if (subject.now.score) {
    points = rounded_to_total(points, contents.score(subject.now.score), contents.decimals());
  }
  std::vector<Values> parts(points.size());
  for (std::size_t at = 0; at < parts.size(); ++at) {
    const Component& part = subject.components[at];
    const Term term = contents.terms.of(part.name);
    // A part that was rounded up never seems to earn more than it can, nor a full one less.
    const bool is_full = part.value == 1 && part.points;
    parts[at]
        .text("component", term.label)
        .text("meaning", term.meaning)
        .set("counts", part.weight > 0)
        .text("value_at", contents.scale.is_open ? place_on(contents.scale, part.value.value_or(contents.scale.low))
                                                 : percent(part.value.value_or(0), 1))
        .text("points", part.points ? contents.score(points[at]) : "")
        .text("most_points", contents.score(is_full ? points[at] : std::max(most[at], points[at])))
        .text("sentence", part.sentence)
        .text("arithmetic", part.arithmetic);
  }
  return parts;
}

// Those that repeat a component are left out.
std::vector<Values> facts(const Contents& contents, const Subject& subject) {
  std::vector<Values> all;
  for (const Detail& detail : subject.details) {
    if (std::ranges::count(subject.components, detail.name, &Component::name) == 0) {
      all.emplace_back().text("label", contents.terms.of(detail.name).label).text("value", detail.value);
    }
  }
  return all;
}

std::string history_rows(const Contents& contents, const Subject& subject) {
  std::string html;
  for (std::size_t at = subject.history.size(); at-- > 0;) {
    html += "<tr><td>";
    html += long_time(contents.moments[at]);
    html += R"(</td><td class="number">)";
    html += contents.score(subject.history[at].score);
    if (contents.has_past_ranks()) {
      html += R"(</td><td class="number">)";
      html += subject.history[at].rank;
    }
    html += "</td></tr>\n";
  }
  return html;
}

std::span<const int> latest(const std::vector<int>& rows) {
  return std::span(rows).first(std::min(rows.size(), Contents::latest_rows));
}

data history(const Contents& contents, const Subject& subject, const Chart& chart, const Table& changes) {
  std::vector<Values> ticks;
  for (const double tick : chart.ticks()) {
    ticks.emplace_back().text("y", percent(chart.y(tick), 100)).text("label", figure(tick));
  }
  std::vector<Values> marks;
  for (const int index : latest(subject.changes)) {
    const client::Row change = changes.result[index];
    if (const double x = change.number(1).value_or(-1); x >= 0) {
      marks.emplace_back().text("x", percent(x, 1)).text("label", change.text(2) + ", " + shown(change, 3));
    }
  }
  Values values;
  values.text("area", chart.area())
      .items("ticks", std::move(ticks))
      .items("marks", std::move(marks))
      .set("has_ranks", contents.has_past_ranks())
      .text("rows", history_rows(contents, subject))
      .text("end_y", subject.now.score ? percent(chart.y(*subject.now.score), 100) : "")
      .text("first_day", long_date(contents.moments.front()))
      .text("middle_day", long_date(contents.moments[contents.moments.size() / 2]))
      .text("last_day", long_date(contents.moments.back()));
  return std::move(values.tree);
}

// A section with a template of its own gives it the rows, and the first row's values besides.
std::string body_of(const Section& section, std::span<const int> rows, const Terms& terms, Templates& templates) {
  const std::string own = section.query->name + ".html";
  if (!templates.has(own)) {
    return section.table.html(rows, terms, "../");
  }
  const client::Result& result = section.table.result;
  const auto values_of = [&](int row) {
    Values values;
    for (int column = 0; column < result.columns(); ++column) {
      values.text(result.name(column).c_str(), shown(result[row], column));
    }
    return values;
  };
  std::vector<Values> all;
  std::ranges::transform(rows, std::back_inserter(all), values_of);
  return templates.render(own, values_of(rows.front()).items("rows", std::move(all)));
}

std::vector<Values> sections(const Contents& contents, const Subject& subject, Templates& templates, bool of_evidence) {
  std::vector<Values> all;
  for (std::size_t at = 0; at < subject.rows.size(); ++at) {
    const Section& section = contents.sections[at];
    if (const std::vector<int>& rows = subject.rows[at]; !rows.empty() && section.is_evidence == of_evidence) {
      all.emplace_back()
          .text("heading", section.query->heading)
          .text("caption", section.query->caption)
          .set("has_more", of_evidence && rows.size() > Contents::latest_rows)
          .text("html", body_of(section, of_evidence ? latest(rows) : rows, contents.terms, templates));
    }
  }
  return all;
}

} // namespace

std::vector<Values> badge_values(const Terms& terms, const std::vector<std::string>& badges) {
  std::vector<Values> all;
  for (const std::string& badge : badges) {
    const Term term = terms.of(badge);
    all.emplace_back().text("label", term.label).text("meaning", term.meaning);
  }
  return all;
}

Values standing_values(const Contents& contents, const Subject& subject) {
  const double now = subject.now.score.value_or(0);
  const double low = subject.low.value_or(now);
  const double high = subject.high.value_or(now);
  const double change = subject.change.value_or(0);
  const std::string size = subject.change ? contents.score(std::abs(change)) : "";
  const bool has_moved = subject.change && size != contents.score(0.0);
  const bool is_significant = has_moved && subject.is_significant;
  Values values;
  values.text("name", subject.name)
      .text("page", page_name(subject.slug))
      .text("rank", subject.now.rank)
      .set("is_first", subject.now.rank == "1")
      .items("flags",
             badge_values(contents.terms, subject.is_retired ? std::vector<std::string>{"retired"} : subject.badges))
      .text("score", contents.score(subject.now.score))
      .text("score_at", place_on(contents.scale, now))
      .set("has_range", contents.score(low) != contents.score(high))
      .text("low", contents.score(low))
      .text("high", contents.score(high))
      .text("low_at", place_on(contents.scale, low))
      .text("high_at", place_on(contents.scale, high))
      .text("line", Chart(subject.history, contents.scale).line())
      .set("has_moved", has_moved)
      .set("is_significant", is_significant)
      .text("direction", !is_significant ? "level"
                         : change > 0    ? "up"
                                         : "down")
      .text("change", has_moved ? (change > 0 ? "+" : "−") + size : size);
  return values;
}

Values subject_values(const Contents& contents, const Subject& subject, Templates& templates) {
  const Chart chart(subject.history, contents.scale);
  const Table& changes =
      contents.changes.value(); // NOLINT(bugprone-unchecked-optional-access): it comes with the records
  const auto peers = contents.ranked.find(subject.category);
  Values values = standing_values(contents, subject);
  values.text("slug", label(subject.slug) == label(subject.name) ? "" : subject.slug)
      .text("category", subject.category)
      .set("is_retired", subject.is_retired)
      .text("peers", peers == contents.ranked.end() ? "" : grouped(std::to_string(peers->second)))
      .text("rank_range",
            subject.best_rank == subject.worst_rank ? "" : subject.best_rank + " to " + subject.worst_rank)
      .items("components", components(contents, subject))
      .items("facts", facts(contents, subject))
      .set("chart", chart.is_empty() ? data(false) : history(contents, subject, chart, changes))
      .text("changes", subject.changes.empty() ? "" : changes.html(latest(subject.changes), contents.terms, "../"))
      .set("has_more_changes", subject.changes.size() > Contents::latest_rows)
      .items("sections", sections(contents, subject, templates, false))
      .items("evidence", sections(contents, subject, templates, true));
  return values;
}

} // namespace merit::cli::report
