#include "cli/report/listings.hpp"

#include <numeric>

#include "cli/report/pages.hpp"
#include "cli/report/text.hpp"

namespace merit::cli::report {
namespace {

std::size_t pages_of(const Table& table) { return pages_for(static_cast<std::size_t>(table.result.rows())); }

std::string listing_path(const std::string& first, std::size_t page) {
  return first + (page == 0 ? "" : '.' + std::to_string(page + 1)) + ".html";
}

std::string own_name(const Query& query) { return query.name.substr(query.name.rfind('/') + 1); }

} // namespace

std::optional<Listings::Page> Listings::find(const std::string& path) {
  for (const Query* query : queries()) {
    if (!path.starts_with(own_name(*query))) {
      continue;
    }
    for (const Listing& listing : listings(*query)) {
      if (!path.starts_with(listing.path + '.')) {
        continue;
      }
      const Table table = rows_of(listing);
      for (std::size_t number = 0; number < pages_of(table); ++number) {
        if (path == listing_path(listing.path, number)) {
          return page(listing, table, number);
        }
      }
    }
  }
  return std::nullopt;
}

void Listings::each_page(const std::function<void(Page)>& visit) {
  for (const Query* query : queries()) {
    for (const Listing& listing : listings(*query)) {
      const Table table = rows_of(listing);
      for (std::size_t number = 0; number < pages_of(table); ++number) {
        visit(page(listing, table, number));
      }
    }
  }
}

std::vector<Values> Listings::menu() {
  std::vector<Values> views;
  for (const Query* query : queries()) {
    if (query->name.starts_with(contents_.method + '/')) {
      views.emplace_back()
          .text("group", own_name(*query) == listings(*query).front().path ? "" : query->heading)
          .items("links", links_to(*query, ""));
    }
  }
  return views;
}

std::vector<const Query*> Listings::queries() const {
  std::vector<const Query*> all = contents_.queries("pages/");
  std::erase_if(all, [](const Query* query) { return query->name.ends_with(".keys"); });
  return all;
}

const std::vector<Listings::Listing>& Listings::listings(const Query& query) {
  const auto [known, is_new] = known_.try_emplace(&query);
  if (is_new) {
    const std::string name = own_name(query);
    const auto keys = contents_.queries("pages/" + name + ".keys");
    if (keys.empty()) {
      known->second.push_back({&query, name, "", query.heading});
    } else {
      for (const client::Row row : contents_.run(keys.front()->sql)) {
        known->second.push_back({&query, name + '/' + page_name(row.text(0), ""), row.text(0), row.text(1)});
      }
    }
  }
  return known->second;
}

Table Listings::rows_of(const Listing& listing) {
  if (listing.query->sql.find("$3") != std::string::npos) {
    contents_.need(Contents::Part::scale);
  }
  return Table(
      contents_.run(replaced(listing.query->sql, "all_changes AS changes", contents_.all_changes()), listing.key));
}

std::vector<Values> Listings::links_to(const Query& query, const std::string& here) {
  std::vector<Values> links;
  for (const Listing& listing : listings(query)) {
    links.emplace_back()
        .text("href", listing.path + ".html")
        .text("label", listing.label)
        .set("is_here", listing.path == here);
  }
  return links;
}

Listings::Page Listings::page(const Listing& listing, const Table& table, std::size_t number) {
  const auto count = static_cast<std::size_t>(table.result.rows());
  const std::string root = root_of(listing.path);
  std::vector<int> rows(std::min(count - number * rows_per_page, rows_per_page));
  std::iota(rows.begin(), rows.end(), static_cast<int>(number * rows_per_page));
  const int tab = table.column("tab");
  const auto tab_of = [&](std::size_t row) {
    return table.result[static_cast<int>(std::min(row, count - 1))].text(tab);
  };
  const auto path_of = [&](std::size_t other) { return root + listing_path(listing.path, other); };
  const bool has_peers = !listing.key.empty() && listing.query->name.starts_with(contents_.method + '/');
  Values values;
  values.set(("is_" + own_name(*listing.query)).c_str(), true)
      .text("group", listing.key.empty() ? "" : listing.query->heading)
      .text("caption", listing.query->caption)
      .items("links", has_peers ? links_to(*listing.query, listing.path) : std::vector<Values>())
      .text("pager", pager(templates_, number, pages_for(count), tab >= 0, path_of,
                           [&](std::size_t other) {
                             return tab < 0 ? std::to_string(other + 1)
                                            : tab_of(other * rows_per_page) + " – " +
                                                  tab_of((other + 1) * rows_per_page - 1);
                           }))
      .text("next", number + 1 < pages_for(count) ? path_of(number + 1) : "")
      .text("html", rows.empty() ? "" : table.html(rows, contents_.terms, root));
  return {listing_path(listing.path, number), listing.label, std::move(values)};
}

} // namespace merit::cli::report
