// merit label
#include <algorithm>
#include <iostream>
#include <sstream>

#include <unistd.h>

#include "base/slug.hpp"
#include "cli/gather/run.hpp"
#include "cli/terminal.hpp"
#include "methods/agent_pulse/cli/typed_labels.hpp"

namespace merit::cli {
namespace {

constexpr std::size_t line_width = 96;

// Behind a bar, so that no line of it can pass for the command's own.
void print_text(const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::cout << Text("  |", Style::faint);
    std::istringstream words(line);
    std::size_t width = 0;
    for (std::string word; words >> word;) {
      const Text shown(word);
      if (width > 0 && width + screen_width(shown.shown) > line_width) {
        std::cout << '\n' << Text("  |", Style::faint);
        width = 0;
      }
      std::cout << ' ' << shown;
      width += screen_width(shown.shown) + 1;
    }
    std::cout << '\n';
  }
}

class Labelling {
public:
  explicit Labelling(const Arguments& arguments)
      : connection_(connect(arguments)), board_(connection_.board(arguments.operands[0])),
        posts_(board_.schema + ".readable_posts"), is_named_(arguments.has("post")) {
    gather::require_method(board_, arguments.operands[0], "agent_pulse");
    for (const Row row : connection_.query("SELECT slug, name, to_json(slug) FROM " + board_.schema +
                                           ".subjects_at(statement_timestamp(), NULL) ORDER BY slug")) {
      subjects_.push_back({row.text(0), row.text(1), row.text(2)});
    }
    const Result counts = connection_.query("SELECT (SELECT count(*) FROM " + posts_ +
                                            " WHERE is_reference), "
                                            "ceil((params -> 'verification_reports')::numeric) FROM " +
                                            board_.schema + ".formula");
    labelled_ = counts[0].integer(0);
    needed_ = counts[0].integer(1);
    is_named_ ? find_named(arguments.values("post")) : draw_sample();
  }

  void list() {
    const std::int64_t due = is_named_ ? std::ssize(ids_) : std::max<std::int64_t>(needed_ - labelled_, 10);
    Table table({{"Post"}, {"Start"}});
    for (std::int64_t i = 0; i < std::min(due, std::ssize(ids_)); ++i) {
      for (const Row post : read(ids_[static_cast<std::size_t>(i)], 60)) {
        table.add({post.text(0) + ':' + post.text(1), post.text(3)});
      }
    }
    table.print(std::cout);
    print_summary();
    std::cout << "This was a dry run, and nothing was stored.\n";
  }

  void work() {
    // Before any typing, this fails without the level curate.
    save("'[]'", {});
    if (!ids_.empty()) {
      print_help();
    }
    for (std::size_t place = 0; place < ids_.size();) {
      const bool is_free = claim(ids_[place]);
      const Result post = read(ids_[place], 20'000);
      const bool is_wanted = is_named_ || place < reached_;
      if (post.rows() == 0 || (!is_wanted && (!is_free || post[0].is_true(4)))) {
        ids_.erase(ids_.begin() + static_cast<std::ptrdiff_t>(place));
        continue;
      }
      reached_ = std::max(reached_, place + 1);
      const Step step = ask(post[0]);
      if (step == Step::quit) {
        break;
      }
      place = step == Step::back ? std::max<std::size_t>(place, 1) - 1 : place + 1;
    }
    std::cout << '\n';
    print_summary();
  }

private:
  enum class Step { next, back, quit };

  // A fixed shuffle that no classifier sways. It goes on after the last post labelled, so skipped ones come last.
  void draw_sample() {
    for (const Row row :
         connection_.query("SELECT id FROM " + posts_ +
                           " WHERE NOT is_reference ORDER BY hashint8(id) < (SELECT hashint8(reports.id) FROM " +
                           board_.schema + ".reference_labels AS labels JOIN " + board_.schema +
                           ".reports USING (source, post_id) ORDER BY labels.id DESC LIMIT 1), hashint8(id), id")) {
      ids_.push_back(row.text(0));
    }
  }

  void find_named(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      const std::size_t colon = std::min(name.find(':'), name.size());
      const Result found = connection_.prepared("SELECT id FROM " + posts_ + " WHERE source = $1 AND post_id = $2",
                                                {name.substr(0, colon), name.substr(std::min(colon + 1, name.size()))});
      if (found.rows() == 0) {
        throw Error(sqlstate::bad_value, "the board has no post " + quote(name) + " with a text",
                    "Give its source and id, as in --post hacker_news:101.");
      }
      ids_.push_back(found[0].text(0));
    }
  }

  // One post at a time, so that two keepers are shown different ones.
  bool claim(const std::string& id) {
    connection_.prepared("SELECT pg_advisory_unlock_all()");
    return connection_
        .prepared("SELECT pg_try_advisory_lock(hashtextextended($1, 0))",
                  {"merit " + board_.schema + " label " + id})[0]
        .is_true(0);
  }

  Result read(const std::string& id, int characters) {
    return connection_.prepared("SELECT source, post_id, url, left(text, $2) || CASE WHEN length(text) > $2 THEN '...' "
                                "ELSE '' END, is_reference FROM " +
                                    posts_ + " WHERE id = $1",
                                {id, std::to_string(characters)});
  }

  void save(const std::string& labels, const Connection::Parameters& parameters) {
    connection_.query("SELECT " + board_.schema + ".add_reference(" + labels + ")", parameters);
  }

  Step ask(const Row& post) {
    std::cout << '\n'
              << Text(post.text(0) + ':' + post.text(1), Style::bold) << "  " << Text(post.text(2), Style::faint)
              << '\n';
    print_text(post.text(3));
    for (std::string line; prompt(line);) {
      const std::string typed(trim(line));
      const auto is = [&](std::string_view word) { return typed == word || typed == word.substr(0, 1); };
      if (is("quit") || is("back") || is("skip")) {
        return is("quit") ? Step::quit : (is("back") ? Step::back : Step::next);
      }
      if (is("?") || is("help")) {
        print_help();
      } else if (!typed.empty() && label(post, is("none") ? "" : typed)) {
        return Step::next;
      }
    }
    return Step::quit;
  }

  bool prompt(std::string& line) {
    std::cout << labelled_ << " of " << needed_ << " needed> " << std::flush;
    const bool has_line = static_cast<bool>(std::getline(std::cin, line));
    ++line_number_;
    if (has_line && !is_typed_) {
      std::cout << Text(trim(line)) << '\n';
    }
    return has_line;
  }

  bool label(const Row& post, const std::string& typed) {
    std::string mentions;
    try {
      mentions = mentions_in(typed, subjects_);
    } catch (const Error& error) {
      // From a file, the next line would go to this post, and so would put every later label on the wrong one.
      if (!is_typed_) {
        throw Error(error.code(), "line " + std::to_string(line_number_) + ": " + error.what(),
                    "The lines before it are saved. " + error.hint());
      }
      print_error(error);
      return false;
    }
    save("jsonb_build_object('source', $1::text, 'id', $2::text, 'mentions', $3::jsonb)",
         {post.text(0), post.text(1), mentions});
    labelled_ += post.is_true(4) ? 0 : 1;
    return true;
  }

  void print_help() const {
    Table table({{"Subject"}, {"Name"}});
    for (const LabelledSubject& subject : subjects_) {
      table.add({subject.slug, subject.name});
    }
    table.print(std::cout, "  ");
    std::cout << "\nFor each subject that a post judges, type it and its values, from -2 (very bad) through 0 (mixed) "
                 "to 2:\n\n"
                 "  SUBJECT speed=-1 code=2 OTHER value=-2\n\n"
                 "The dimensions are code_quality, reliability, speed, value (for its price), usability and limits "
                 "(quotas).\n"
                 "The start of a name is enough. Or type n (it judges none), s (skip), b (back), q (quit) or ? (this "
                 "help).\n";
  }

  void print_summary() const {
    std::cout << labelled_ << " posts have reference labels, and a verdict needs " << needed_ << ".\n"
              << (labelled_ >= needed_ ? "\"merit classify --verify\" tests a classifier against them.\n" : "");
  }

  Connection connection_;
  Board board_;
  std::string posts_;
  bool is_named_;
  bool is_typed_ = isatty(STDIN_FILENO) == 1;
  std::vector<LabelledSubject> subjects_;
  std::vector<std::string> ids_;
  std::size_t reached_ = 0; // the posts before this place have been shown
  std::int64_t labelled_ = 0, needed_ = 0, line_number_ = 0;
};

Exit run(const Arguments& arguments) {
  Labelling labelling(arguments);
  arguments.has("dry-run") ? labelling.list() : labelling.work();
  return Exit::success;
}

const Registration registration({
    .name = "label",
    .operands = "BOARD",
    .summary = "Make the reference labels that an AgentPulse board's classifier is tested against.",
    .details = "It needs the level curate. It shows posts in a shuffled order, without any classifier's answer, and\n"
               "reads one line for each, such as \"anvil speed=-1 code=2\" or \"none\". Each is saved at once.\n",
    .examples = "  merit label pulse\n"
                "  echo 'anvil speed=-1' | merit label --post hacker_news:101 pulse\n",
    .options = {{"post", "SOURCE:ID", "label this post, even if it has labels", true},
                {"dry-run", nullptr, "list the next posts, and store nothing"}},
    .connects = true,
    .run = run,
});

} // namespace
} // namespace merit::cli
