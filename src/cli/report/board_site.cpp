#include "cli/report/board_site.hpp"

#include <algorithm>
#include <utility>

#include "cli/report/badge.hpp"
#include "cli/report/pages.hpp"
#include "cli/report/subject_page.hpp"
#include "cli/report/text.hpp"
#include "stats/scoring.hpp"

namespace merit::cli::report {
namespace {

using Part = Contents::Part;
using client::Row;

std::string leaderboard_path(std::size_t page) {
  return page == 0 ? "index.html" : "page-" + std::to_string(page + 1) + ".html";
}
std::string subject_path(const std::string& slug) { return "subjects/" + page_name(slug); }
std::string badge_path(const std::string& slug) { return "badges/" + page_name(slug, ".svg"); }

Answer found(const std::string& path, std::string body) {
  return {Answer::Kind::found, content_type(path), std::move(body), ""};
}

} // namespace

std::string framed(Templates& templates, const std::string& kind, Values& values, const Live* live) {
  values.set(("is_" + kind).c_str(), true)
      .text("message", live == nullptr ? "" : live->message)
      .set("is_refusal", live != nullptr && live->is_refusal);
  values.text("body", templates.render(kind + ".html", values));
  return templates.render("layout.html", values);
}

BoardSite::BoardSite(client::Connection& connection, const std::string& board, const SiteOptions& options,
                     Templates& templates, const Live* live)
    : board_(board), options_(options), templates_(templates), live_(live), is_alone_(options.boards.size() == 1),
      title_(is_alone_ ? options.title.value_or(label(board)) : label(board)), snapshot_(connection, board),
      contents_(snapshot_, templates, options.days), listings_(contents_, templates) {}

std::optional<Answer> BoardSite::answer(const std::string& path) {
  if (path == "methodology.html") {
    return found(path, methodology());
  }
  if (path == "publications.html") {
    return found(path, publications());
  }
  if (path == "names.js") {
    return found(path, names());
  }
  if (path.starts_with("subjects/") || path.starts_with("badges/")) {
    return subject_answer(path);
  }
  if (path != "index.html" && !path.starts_with("page-")) {
    auto listed = listings_.find(path);
    if (!listed) {
      return std::nullopt;
    }
    return found(path, page(path, "listing", listed->heading, std::move(listed->values)));
  }
  contents_.need(Part::standings);
  for (std::size_t number = 0; number < pages_for(contents_.standings.size()); ++number) {
    if (path == leaderboard_path(number)) {
      return found(path, leaderboard(number));
    }
  }
  return std::nullopt;
}

std::optional<Answer> BoardSite::subject_answer(const std::string& path) {
  contents_.need(Part::subjects);
  const bool is_badge = path.starts_with("badges/");
  const auto path_of = is_badge ? badge_path : subject_path;
  for (const Subject& subject : contents_.subjects) {
    for (const std::string& slug : subject.slugs) {
      if (path_of(slug) != path) {
        continue;
      }
      if (const Subject& heir = heir_of(subject); heir.slug != slug) {
        return Answer{Answer::Kind::redirect, content_type(".html"), moved_page(heir), "../" + path_of(heir.slug)};
      }
      if (is_badge) {
        return found(path, badge_image(contents_, subject, title_, templates_));
      }
      contents_.focus_on(subject);
      return found(path, subject_page(subject));
    }
  }
  return std::nullopt;
}

void BoardSite::write_all(const Renderer::Write& write) {
  contents_.need(Part::records);
  for (std::size_t number = 0; number < pages_for(contents_.standings.size()); ++number) {
    write(leaderboard_path(number), leaderboard(number));
  }
  for (const Subject& subject : contents_.subjects) {
    const Subject& heir = heir_of(subject);
    for (const std::string& slug : subject.slugs) {
      write(subject_path(slug), slug == heir.slug ? subject_page(heir) : moved_page(heir));
      write(badge_path(slug), badge_image(contents_, heir, title_, templates_));
    }
  }
  listings_.each_page([&](Listings::Page listed) {
    write(listed.path, page(listed.path, "listing", listed.heading, std::move(listed.values)));
  });
  write("methodology.html", methodology());
  write("publications.html", publications());
  write("names.js", names());
}

const Subject& BoardSite::heir_of(const Subject& subject) {
  const Subject* heir = contents_.find(subject.merged_into);
  return heir == nullptr ? subject : *heir;
}

std::string BoardSite::forms(FormPlace::Kind kind, const Subject* subject) const {
  if (live_ == nullptr || !live_->forms || (subject != nullptr && subject->is_retired)) {
    return "";
  }
  return live_->forms({kind, board_, contents_.method, subject == nullptr ? "" : subject->slug,
                       subject == nullptr ? "" : subject->name, kind == FormPlace::Kind::subject ? "../" : ""});
}

std::string BoardSite::export_url() const { return replaced(options_.export_url.value_or(""), "{board}", board_); }

std::string BoardSite::page(const std::string& path, const std::string& kind, const std::string& heading,
                            Values values) {
  values.text("title", title_)
      .text("heading", heading)
      .text("root", root_of(path))
      .text("board", board_)
      .set("has_siblings", !is_alone_)
      .text("as_of", long_time(contents_.taken_at) + " UTC")
      .text("formula_version", contents_.formula_version)
      .text("full_marks", contents_.full_marks > 0 ? figure(contents_.full_marks) : "")
      .text("period", counted(static_cast<std::size_t>(contents_.days), "day"))
      .text("trend_heading", contents_.trend_heading);
  return framed(templates_, kind, values, live_);
}

// The method's first paragraph.
std::string BoardSite::lede() {
  if (lede_.empty()) {
    lede_ = html_of(contents_.run("SELECT split_part(board.about_method(), E'\\n\\n', 1)")[0].text(0));
  }
  return lede_;
}

Values BoardSite::summary() {
  constexpr std::size_t leaders = 3;
  contents_.need(Part::standings);
  std::vector<Values> first;
  for (const Subject* subject : contents_.standings) {
    if (first.size() < leaders && !subject->now.rank.empty() && subject->category == contents_.standings[0]->category) {
      first.emplace_back().text("name", subject->name).text("score", contents_.score(subject->now.score));
    }
  }
  Values values;
  values.text("folder", board_).text("name", title_).text("lede", lede()).items("leaders", std::move(first));
  values.text("count", grouped(std::to_string(contents_.standings.size())));
  return values;
}

std::string BoardSite::leaderboard(std::size_t number) {
  contents_.need(Part::history);
  const auto rest = std::span(contents_.standings).subspan(number * rows_per_page);
  const auto listed = rest.first(std::min(rest.size(), rows_per_page));
  std::vector<Values> categories;
  std::vector<Values> rows;
  std::set<std::string> badges;
  for (std::size_t at = 0; at < listed.size(); ++at) {
    const Subject& subject = *listed[at];
    rows.push_back(standing_values(contents_, subject));
    rows.back().text("forms", forms(FormPlace::Kind::row, &subject));
    badges.insert(subject.badges.begin(), subject.badges.end());
    if (at + 1 == listed.size() || listed[at + 1]->category != subject.category) {
      const bool needs_name = subject.category.empty() && contents_.ranked.size() > 1;
      categories.emplace_back()
          .text("category", needs_name ? "No category" : subject.category)
          .items("subjects", std::exchange(rows, {}));
    }
  }
  const client::Result sealed = contents_.run("SELECT as_of FROM board.publications ORDER BY id DESC LIMIT 1");
  Values values;
  values.text("lede", lede())
      .text("count", grouped(std::to_string(contents_.standings.size())))
      .text("sealed_on", sealed.rows() == 0 ? "" : long_date(sealed[0].text(0)))
      .set("has_scale", contents_.scale.high > contents_.scale.low)
      .text("scale_low", figure(contents_.scale.low))
      .text("scale_high", figure(contents_.scale.high))
      .text("trend_note", contents_.trend_note)
      .text("forms", forms(FormPlace::Kind::board, nullptr))
      .text("pager", pager(templates_, number, pages_for(contents_.standings.size()), false, leaderboard_path,
                           [](std::size_t other) { return std::to_string(other + 1); }))
      .text("next", rest.size() > rows_per_page ? leaderboard_path(number + 1) : "")
      .items("views", listings_.menu())
      .items("categories", std::move(categories))
      .items("legend", badge_values(contents_.terms, {badges.begin(), badges.end()}));
  return page(leaderboard_path(number), "leaderboard", number == 0 ? "" : "Page " + std::to_string(number + 1),
              std::move(values));
}

std::string BoardSite::subject_page(const Subject& subject) {
  contents_.need(Part::records);
  const std::string path = subject_path(subject.slug);
  const std::string image = badge_path(subject.slug);
  std::string site = options_.url.value_or("https://SITE");
  site += (site.ends_with('/') ? "" : "/") + (is_alone_ ? "" : board_ + '/');
  Values values = subject_values(contents_, subject, templates_);
  values.text("back", leaderboard_path(subject.place / rows_per_page))
      .text("forms", forms(FormPlace::Kind::subject, &subject))
      .text("badge", image)
      .set("has_url", options_.url.has_value())
      .text("markdown", "[![Score](" + site + image + ")](" + site + path + ')');
  return page(path, "subject", subject.name, std::move(values));
}

std::string BoardSite::moved_page(const Subject& subject) {
  Values values;
  values.text("name", subject.name).text("moved_to", page_name(subject.slug));
  return page(subject_path(subject.slug), "moved", subject.name, std::move(values));
}

// A script, since a page on the disk may not fetch JSON.
std::string BoardSite::names() {
  std::string script = "subjectNames = [\n";
  for (const Row row : contents_.run("SELECT slug, replace(to_json(name)::text || ',' || to_json(slug), '<', "
                                     "'\\u003c') FROM board.current_subjects "
                                     "WHERE merged_into IS NULL")) {
    script += "[\"" + page_name(row.text(0)) + "\"," + row.text(1) + "],\n";
  }
  return script + "];\n";
}

std::string BoardSite::methodology() {
  std::string html = html_of(contents_.run("SELECT board.methodology()")[0].text(0));
  html = replaced(replaced(html, "<table>", R"(<div class="card"><table>)"), "</table>", "</table></div>");
  const std::size_t after_heading = html.find('\n') + 1;
  const auto source = contents_.terms.known.find("the source");
  const bool has_source = source != contents_.terms.known.end();
  Values values;
  values.text("html", html.substr(after_heading))
      .text("export_url", export_url())
      .text("source", has_source ? source->second.label : "")
      .text("source_url", has_source ? source->second.meaning : "");
  return page("methodology.html", "methodology", "Methodology", std::move(values));
}

std::string BoardSite::publications() {
  const client::Result sealed = contents_.run(
      "SELECT id, as_of, digest, formula_version, (SELECT sum((value -> 'rows')::bigint) FROM jsonb_each(logs)) "
      "FROM board.publications ORDER BY id DESC");
  std::vector<Values> all;
  for (const Row row : sealed) {
    all.emplace_back()
        .text("id", row.text(0))
        .text("sealed_at", shown(row, 1))
        .text("digest", row.text(2))
        .text("version", row.text(3))
        .text("new_rows", counted(static_cast<std::size_t>(row.number(4).value_or(0)), "new row"));
  }
  Values values;
  values.items("publications", std::move(all))
      .text("digest", sealed.rows() == 0 ? "" : sealed[0].text(2))
      .text("export_url", export_url());
  return page("publications.html", "publications", "Publications", std::move(values));
}

} // namespace merit::cli::report
