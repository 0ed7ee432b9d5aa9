// The pages that list a query's rows: one listing for each query under pages/, a method's or every board's.
#pragma once

#include <functional>

#include "cli/report/contents.hpp"

namespace merit::cli::report {

class Listings {
public:
  struct Page {
    std::string path;
    std::string heading;
    Values values; // for listing.html
  };

  Listings(Contents& contents, Templates& templates) : contents_(contents), templates_(templates) {}

  // Nothing if no listing has that path.
  std::optional<Page> find(const std::string& path);
  void each_page(const std::function<void(Page)>& visit);

  // Links to the method's own listings, in groups.
  std::vector<Values> menu();

private:
  // A query's rows, under one of its keys if it has any.
  struct Listing {
    const Query* query;
    std::string path; // without ".html"
    std::string key;
    std::string label;
  };

  [[nodiscard]] std::vector<const Query*> queries() const;
  const std::vector<Listing>& listings(const Query& query);
  Table rows_of(const Listing& listing);
  std::vector<Values> links_to(const Query& query, const std::string& here);
  Page page(const Listing& listing, const Table& table, std::size_t number);

  Contents& contents_;
  Templates& templates_;
  std::map<const Query*, std::vector<Listing>> known_;
};

} // namespace merit::cli::report
