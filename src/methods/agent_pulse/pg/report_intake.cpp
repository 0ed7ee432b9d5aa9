// Logs batches of reports and of reference labels.
#include <map>
#include <set>
#include <utility>

#include <boost/endian/conversion.hpp>

#include "board/corrections/pg/erasure.hpp"
#include "board/corrections/pg/open_import.hpp"
#include "board/pg/intake.hpp"
#include "board/pg/row_batch.hpp"
#include "methods/agent_pulse/pg/report_batch.hpp"
#include "methods/agent_pulse/report_text.hpp"
#include "pg/query.hpp"

using namespace merit;
using namespace merit::pg;

namespace {

using Is = Condition::Is;
using PostName = std::pair<std::string_view, std::string_view>;

// The right to write a board's reports. Batches take turns until they commit, and look past their
// snapshots, so none can deadlock with another or miss its rows at any isolation level.
class Turn {
public:
  explicit Turn(const Board& board) : owner_(board), settings_(QuerySettings::Plans::cheapest) {
    call(LockDatabaseObject, RelationRelationId, board.relation("reports"), std::uint16_t{0}, ExclusiveLock);
    outer_ = std::exchange(is_taken, true);
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() noexcept(false) { is_taken = outer_; }

  static inline bool is_taken = false;

private:
  AsOwner owner_;
  QuerySettings settings_;
  bool outer_ = false;
};

// The first eight bytes of the SHA-256 of UTF-8 text, so that nobody can aim a post at another's group.
std::int64_t key_of(std::string_view text) {
  return boost::endian::load_big_s64(reinterpret_cast<const unsigned char*>(sha256_of(text).data()));
}

// A space is no letter, so the three kinds of group never meet.
std::int64_t duplicate_key(const SentPost& post) {
  if (post.duplicate_group) {
    return key_of("group " + to_utf8(*post.duplicate_group));
  }
  const std::string letters = letters_and_digits(to_utf8(post.text.value_or("")));
  return key_of(letters.empty() ? "post " + std::string(post.source) + ' ' + to_utf8(post.post_id) : letters);
}

std::int64_t author_day_key(std::string_view source, std::string_view author, Moment posted_at) {
  return key_of(std::string(source) + ' ' + std::to_string(day_of(posted_at).time_since_epoch().count()) + ' ' +
                to_utf8(author));
}

// By the name that the board's erasure_plan gives a post.
bool is_erased(const Tombstones& tombstones, const PostName& post) {
  return tombstones.find(std::string(post.second).append(" ").append(post.first)).has_value();
}

// What a classification copies from its report, so that a read needs no join.
struct LoggedPost {
  // 0 until a new report is inserted, as row `new_row` of its batch.
  std::int64_t id = 0;
  std::size_t new_row = 0;
  Moment posted_at;
  double engagement = 0;
  std::int64_t duplicate_key = 0;
  std::int64_t author_day_key = 0;
};

// A feed may read a post again with more engagement or another URL. It is still the same post.
bool is_same_post(const SentPost& sent, const Tuple& row) {
  return (!sent.author || row.has_value("author", sent.author)) &&
         (!sent.posted_at || row.has_value("posted_at", sent.posted_at)) &&
         (!sent.text || row.has_value("text", sent.text));
}

bool differs(const SentPost& sent, const Tuple& row) {
  return !is_same_post(sent, row) || (sent.url && !row.has_value("url", sent.url)) ||
         (sent.duplicate_group && !row.has_value("duplicate_group", sent.duplicate_group)) ||
         (sent.engagement != 0 && !row.has_value("engagement", sent.engagement));
}

bool is_same_answer(const SentClassification& sent, const Tuple& row) {
  return row.has_value("mentions", sent.mentions) && row.has_value("kind", sent.kind) &&
         row.has_value("experience", sent.experience) && row.has_value("confidence", sent.confidence) &&
         row.has_value("themes", Value(TEXTARRAYOID, sent.themes));
}

// One of the logs that feeds write to.
class FedLog {
public:
  FedLog(const Board& board, const char* name) : table(board, name), void_rows_(board, name, last_correction(board)) {}

  [[nodiscard]] bool stands(const Tuple& row) const { return !void_rows_.holds(row.get<std::int64_t>("id")); }

  // For a row that does not stand: whether one that equals it is left out.
  [[nodiscard]] bool stays_out(const Tuple& row) const {
    return !is_importing_again() && !void_rows_.is_undone(row.get<std::int64_t>("id"));
  }

  Table table;

private:
  VoidRows void_rows_;
};

class Ingestion {
public:
  Ingestion(const Board& board, Jsonb* batch)
      : board_(board), batch_(batch), reports_(board, "reports"), classifications_(board, "classifications") {}

  // Counted means that the report is new or newly classified.
  Outcome add(const SentReport& report, std::size_t index) {
    const PostName name{report.post.post_id, report.post.source};
    if (is_erased(tombstones_, name)) {
      return Outcome::erased;
    }
    const auto [entry, is_first] = posts_.try_emplace(name);
    LoggedPost& post = entry->second;
    const Outcome of_post = is_first ? find(report.post, post) : Outcome::duplicate;
    if (of_post == Outcome::retracted) {
      posts_.erase(entry);
      return of_post;
    }
    if (of_post == Outcome::counted) {
      post = add_post(report.post, index);
    }
    const Outcome of_labels = report.classification ? add_classification(report, post) : Outcome::duplicate;
    return of_post == Outcome::counted || of_labels == Outcome::duplicate ? of_post : of_labels;
  }

  void insert() const {
    const auto ids = new_reports_.insert(board_);
    RowBatch rows("classifications", "report_id, posted_at, engagement, duplicate_key, author_day_key, confidence, "
                                     "repeated, source, classifier, kind, experience, mentions, themes");
    for (const auto& [post, source, sent, repeated] : new_classifications_) {
      rows.add({post->id != 0 ? post->id : ids.at(post->new_row), post->posted_at, post->engagement,
                post->duplicate_key, post->author_day_key, sent->confidence, repeated, source, sent->classifier,
                sent->kind, sent->experience, sent->mentions, Value(TEXTARRAYOID, sent->themes)});
    }
    rows.insert(board_);
  }

private:
  struct NewClassification {
    const LoggedPost* post;
    std::string_view source;
    const SentClassification* sent;
    bool repeated;
  };

  // Counted if the post is new. Fills in one that stands.
  Outcome find(const SentPost& sent, LoggedPost& post) const {
    Outcome outcome = Outcome::counted;
    const auto visit = [&](const Tuple& row) {
      if (!reports_.stands(row)) {
        // A classifier may still be at work on it, and sends the labels alone.
        const bool is_labels_alone = !sent.author && !sent.posted_at;
        if (is_labels_alone || (reports_.stays_out(row) && is_same_post(sent, row))) {
          outcome = Outcome::retracted;
        }
        return true;
      }
      post = {.id = row.get<std::int64_t>("id"),
              .posted_at = row.get<Moment>("posted_at"),
              .engagement = row.get<double>("engagement"),
              .duplicate_key = row.get<std::int64_t>("duplicate_key"),
              .author_day_key = row.get<std::int64_t>("author_day_key")};
      outcome = differs(sent, row) ? Outcome::differing : Outcome::duplicate;
      return false;
    };
    reports_.table.scan("reports_once", {{"post_id", Is::equal, sent.post_id}, {"source", Is::equal, sent.source}},
                        visit);
    return outcome;
  }

  LoggedPost add_post(const SentPost& sent, std::size_t index) {
    if (!sent.author || !sent.posted_at) {
      refuse_incomplete(batch_, index);
    }
    const LoggedPost post{.new_row = new_reports_.size(),
                          .posted_at = *sent.posted_at,
                          .engagement = sent.engagement,
                          .duplicate_key = duplicate_key(sent),
                          .author_day_key = author_day_key(sent.source, *sent.author, *sent.posted_at)};
    new_reports_.add({sent.source, sent.post_id, sent.author, sent.posted_at, sent.url, sent.text, sent.engagement,
                      sent.duplicate_group, post.duplicate_key, post.author_day_key});
    return post;
  }

  Outcome add_classification(const SentReport& report, const LoggedPost& post) {
    const SentClassification& sent = *report.classification;
    const auto any = classified_.lower_bound({&post, ""});
    bool repeated = any != classified_.end() && any->first == &post;
    Outcome outcome = classified_.contains({&post, sent.classifier}) ? Outcome::duplicate : Outcome::counted;
    const auto visit = [&](const Tuple& row) {
      repeated = true;
      if (row.get<std::string_view>("classifier") != sent.classifier) {
        return true;
      }
      if (classifications_.stands(row)) {
        outcome = is_same_answer(sent, row) ? Outcome::duplicate : Outcome::differing;
        return false;
      }
      outcome = classifications_.stays_out(row) && is_same_answer(sent, row) ? Outcome::retracted : outcome;
      return true;
    };
    if (outcome == Outcome::counted && post.id != 0) {
      classifications_.table.scan("classifications_once", {{"report_id", Is::equal, post.id}}, visit);
    }
    if (outcome == Outcome::counted) {
      classified_.emplace(&post, sent.classifier);
      new_classifications_.push_back({&post, report.post.source, &sent, repeated});
    }
    return outcome;
  }

  Board board_;
  Jsonb* batch_;
  FedLog reports_;
  FedLog classifications_;
  Tombstones tombstones_{board_};
  std::pmr::map<PostName, LoggedPost> posts_{memory()};
  std::pmr::set<std::pair<const LoggedPost*, std::string_view>> classified_{memory()};
  RowBatch new_reports_{"reports", "source, post_id, author, posted_at, url, text, engagement, duplicate_group, "
                                   "duplicate_key, author_day_key"};
  std::pmr::vector<NewClassification> new_classifications_{memory()};
};

bool is_latest(const FedLog& references, const SentReference& sent) {
  bool same = false;
  const auto compare = [&](const Tuple& row) {
    const bool stands = references.stands(row);
    same = (stands || references.stays_out(row)) && row.has_value("mentions", sent.mentions);
    return !stands && !same;
  };
  references.table.scan("reference_labels_by_post",
                        {{"post_id", Is::equal, sent.post_id}, {"source", Is::equal, sent.source}}, compare,
                        BackwardScanDirection);
  return same;
}

OutcomeCounts ingest(Call call) {
  const Board board = board_granting(call, "ingest");
  const ScratchMemory scratch;
  auto* batch = call.required<Jsonb*>(1, "reports");
  const auto reports = read_reports(board, batch);

  const Turn turn(board);
  Ingestion ingestion(board, batch);
  OutcomeCounts counts;
  for (std::size_t index = 0; index < reports.size(); ++index) {
    check_for_interrupts();
    ++counts[ingestion.add(reports[index], index)];
  }
  ingestion.insert();
  return counts;
}

} // namespace

MERIT_FUNCTION(merit_ingest) { return call.result(ingest(call)[Outcome::counted]); }

MERIT_FUNCTION(merit_ingest_all) {
  const OutcomeCounts counts = ingest(call);
  ResultRows rows(call);
  for (const auto& [outcome, count] : counts) {
    rows.add({name_of(outcome), count});
  }
  return 0;
}

MERIT_FUNCTION(merit_is_erased_post) {
  const Board board = board_granting(call, "has_seen_post");
  const AsOwner owner(board);
  const PostName name{call.required<std::string_view>(2, "id"), call.required<std::string_view>(1, "source")};
  return call.result(is_erased(Tombstones(board), name));
}

MERIT_FUNCTION(merit_add_reference) {
  const Board board = board_granting(call, "add_reference");
  const ScratchMemory scratch;
  const auto references = read_references(board, call.required<Jsonb*>(1, "labels"));
  std::pmr::map<PostName, const SentReference*> last_sent(memory());
  for (const SentReference& sent : references) {
    last_sent[{sent.post_id, sent.source}] = &sent;
  }

  const Turn turn(board);
  const FedLog logged(board, "reference_labels");
  const Tombstones tombstones(board);
  RowBatch rows("reference_labels", "source, post_id, mentions");
  for (const auto& [name, sent] : last_sent) {
    check_for_interrupts();
    if (!is_erased(tombstones, name) && !is_latest(logged, *sent)) {
      rows.add({sent->source, sent->post_id, sent->mentions});
    }
  }
  return call.result(std::ssize(rows.insert(board)));
}

// A row holds keys and packed mentions that only the functions above can vouch for.
MERIT_FUNCTION(merit_admit_from_batch) {
  LogEntry entry(call);
  if (!Turn::is_taken) {
    throw Error(sqlstate::forbidden,
                "cannot insert into " + entry.board().qualified(relation_name(entry.log()).c_str()) + " directly",
                "Use ingest for reports and their classifications, and add_reference for reference labels.");
  }
  return entry.accept();
}
