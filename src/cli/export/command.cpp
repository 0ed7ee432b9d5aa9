// merit export
#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/embedded.hpp"
#include "cli/export/layout.hpp"
#include "cli/export/sheet.hpp"
#include "cli/output_folder.hpp"
#include "cli/sha256.hpp"
#include "cli/snapshot.hpp"
#include "cli/terminal.hpp"
#include "core/error.hpp"

namespace merit::cli {
namespace {

using Checksums = std::map<std::string, std::string>;

// Made only if something is written to it.
class SummedFile {
public:
  SummedFile(OutputFolder& folder, std::string name) : folder_(folder), name_(std::move(name)) {}

  void write(std::string_view bytes) {
    if (!file_) {
      file_ = folder_.create(name_);
    }
    file_->write(bytes);
    hash_.add(bytes);
  }

  void close(Checksums& checksums) {
    if (file_) {
      file_->close();
      checksums[name_] = hash_.finish();
    }
  }

private:
  OutputFolder& folder_;
  std::string name_;
  std::optional<OutputFile> file_;
  Sha256 hash_;
};

Sheet sheet_of(const Relation& relation) {
  Sheet sheet;
  for (const Column& column : relation.columns) {
    sheet.columns.push_back(column.name);
    sheet.numeric.push_back(column.is_number);
  }
  return sheet;
}

class Exporter {
public:
  Exporter(const Arguments& arguments, const std::string& board, const std::string& path)
      : snapshot_(arguments, board), folder_(path, "export"), contents_{{"format", layout::format},
                                                                        {"board", board},
                                                                        {"method", snapshot_.board.method}} {}

  void write_all() {
    write_views();
    write_manifests();
    for (const Relation& log : snapshot_.logs()) {
      write_log(log);
    }
    write("methodology.md",
          std::string(query("SELECT " + snapshot_.qualified("methodology") + "()").text(0, 0)) + '\n');
    write("README.txt", embedded("src/cli/export/README.txt"));
    write(layout::contents, contents_.dump(2) + '\n');

    std::string lines;
    for (const auto& [name, checksum] : checksums_) {
      lines.append(checksum).append("  ").append(name) += '\n';
    }
    folder_.write(layout::checksums, lines);
    folder_.commit();
  }

  [[nodiscard]] std::string summary() const {
    const auto& publications = contents_.at("publications");
    if (publications.empty()) {
      return "It has no publication, so none of its rows is sealed.";
    }
    return "Its last publication is " + publications.back().at("id").dump() + ", with the digest " +
           publications.back().at("digest").get<std::string>() + ".";
  }

private:
  struct Cut {
    std::int64_t publication;
    std::int64_t last_id;
  };

  Result query(const std::string& sql, const Connection::Parameters& parameters = {}) {
    return snapshot_.connection.query(sql, parameters);
  }

  void write(const std::string& name, std::string_view bytes) {
    folder_.write(name, bytes);
    checksums_[name] = sha256(bytes);
  }

  void send(const std::string& statements) {
    if (PQsendQuery(snapshot_.connection.raw(), statements.c_str()) == 0) {
      throw std::runtime_error(PQerrorMessage(snapshot_.connection.raw()));
    }
  }

  Result receive() { return snapshot_.connection.checked(PQgetResult(snapshot_.connection.raw())); }

  // Streams the rows of the COPY that is next to answer into a sheet, and as they are into `raw`.
  void receive_rows(const Sheet& sheet, SummedFile& csv, SummedFile* raw) {
    constexpr std::size_t batch_bytes = 1 << 16;
    std::string rows;
    std::string lines;
    const auto flush = [&] {
      csv.write(lines);
      if (raw != nullptr && !rows.empty()) {
        raw->write(rows);
      }
      rows.clear();
      lines.clear();
    };
    receive();
    char* bytes = nullptr;
    for (int size = 0; (size = PQgetCopyData(snapshot_.connection.raw(), &bytes, 0)) > 0;) {
      const std::unique_ptr<char, void (*)(void*)> owned(bytes, PQfreemem);
      const std::string_view row(bytes, static_cast<std::size_t>(size));
      rows += row;
      sheet.append(row.substr(0, row.size() - 1), lines);
      if (rows.size() >= batch_bytes) {
        flush();
      }
    }
    receive();
    flush();
  }

  // Statements that are sent together share statement_timestamp(), so all views are of one moment.
  void write_views() {
    std::vector<Relation> views = snapshot_.views();
    std::erase_if(views, [](const Relation& view) { return view.name == "publications"; });
    std::string statements = "SELECT statement_timestamp();";
    for (const Relation& view : views) {
      statements += "COPY (" + snapshot_.select_all(view) + ") TO STDOUT;";
    }
    send(statements);
    contents_["as_of"] = receive().text(0, 0);
    for (const Relation& view : views) {
      const Sheet sheet = sheet_of(view);
      SummedFile csv(folder_, layout::view_sheet(view.name));
      csv.write(sheet.header());
      receive_rows(sheet, csv, nullptr);
      csv.close(checksums_);
    }
    expect_end();
  }

  void expect_end() {
    if (const Result more(PQgetResult(snapshot_.connection.raw())); more.raw() != nullptr) {
      throw std::runtime_error(PQerrorMessage(snapshot_.connection.raw()));
    }
  }

  void write_manifests() {
    const std::string seals = snapshot_.qualified("seals");
    const Result listed = query("SELECT id, digest FROM " + seals + " ORDER BY id");
    contents_["publications"] = nlohmann::ordered_json::array();
    for (int row = 0; row < listed.rows(); ++row) {
      const std::string id(listed.text(row, 0));
      const std::int64_t number = std::stoll(id);
      contents_["publications"].push_back({{"id", number}, {"digest", listed.text(row, 1)}});
      write(layout::manifest(number), query("SELECT manifest FROM " + seals + " WHERE id = $1", {id}).text(0, 0));

      const Result cuts = query("SELECT key, coalesce((value ->> 'last_id')::bigint, 0) FROM " + seals +
                                    ", json_each(manifest -> 'logs') WHERE id = $1",
                                {id});
      for (int log = 0; log < cuts.rows(); ++log) {
        cuts_[std::string(cuts.text(log, 0))].push_back({number, std::stoll(std::string(cuts.text(log, 1)))});
      }
    }
  }

  void write_log(const Relation& log) {
    const Sheet sheet = sheet_of(log);
    contents_["logs"][log.name] = {{"columns", sheet.columns}, {"numeric", sheet.numeric}};
    SummedFile csv(folder_, layout::log_sheet(log.name));
    csv.write(sheet.header());

    const std::string id = snapshot_.connection.identifier(sheet.columns.front());
    const auto copy = [&](const std::string& condition, const std::string& name) {
      SummedFile raw(folder_, name);
      send("COPY (" + snapshot_.select_all(log) + " WHERE " + condition + " ORDER BY " + id + ") TO STDOUT");
      receive_rows(sheet, csv, &raw);
      expect_end();
      raw.close(checksums_);
    };
    std::string is_later = "TRUE";
    for (const Cut& cut : cuts_[log.name]) {
      copy(is_later.append(" AND " + id + " <= " + std::to_string(cut.last_id)),
           layout::sealed_rows(cut.publication, log.name));
      is_later = id + " > " + std::to_string(cut.last_id);
    }
    copy(is_later, layout::unsealed_rows(log.name));
    csv.close(checksums_);
  }

  Snapshot snapshot_;
  OutputFolder folder_;
  nlohmann::ordered_json contents_;
  Checksums checksums_;
  std::map<std::string, std::vector<Cut>> cuts_;
};

Exit run(const Arguments& arguments) {
  const std::string& board = arguments.operands.at(0);
  const std::string& path = arguments.operands.at(1);
  Exporter exporter(arguments, board, path);
  exporter.write_all();
  std::cout << Text("Exported " + board + " to " + path) << '\n' << Text(exporter.summary()) << '\n';
  return Exit::success;
}

const Registration registration({
    .name = "export",
    .operands = "BOARD DIR",
    .summary = "Write a board's public data to a folder, for spreadsheets and for audit.",
    .details = "It holds what the level read may see, from one snapshot: the views and logs as CSV, and each\n"
               "publication with the very bytes that it sealed. An earlier export in DIR is replaced, and\n"
               "other files are left alone.\n",
    .examples = "  merit export agents agents-data\n"
                "  merit export -d rankings -U reader agents site/data\n",
    .options = {},
    .connects = true,
    .run = run,
});

} // namespace
} // namespace merit::cli
