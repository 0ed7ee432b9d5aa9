// What a crowd can weigh: the two rules of docs/methods/surges.md, for every kind of public vote.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>

#include "base/time.hpp"
#include "board/cache/tally.hpp"

namespace merit {

struct SurgeRules {
  double day_floor;
  double day_multiple;
  double newcomer_floor;
  double newcomer_multiple;
  double min_regulars;
  std::chrono::days memory;
};

// A vote that was logged before boards had the mark is neither a regular's nor a newcomer's.
enum class Voter : std::uint8_t { unmarked, regular, newcomer };

constexpr Voter voter_of(std::optional<bool> newcomer) {
  if (!newcomer) {
    return Voter::unmarked;
  }
  return *newcomer ? Voter::newcomer : Voter::regular;
}

// One key for a subject and a kind of voter, as merit.voter_key makes it.
constexpr std::int64_t voter_key(std::int64_t subject, Voter voter) { return 4 * subject + static_cast<int>(voter); }
constexpr std::int64_t subject_in(std::int64_t key) { return key >> 2U; }
constexpr Voter voter_in(std::int64_t key) { return static_cast<Voter>(std::min<std::int64_t>(key & 3U, 2)); }

// A subject's votes in the window. Each limit is given only if they exceed it.
struct DampedVotes {
  std::int64_t subject;
  double votes;
  std::optional<double> day_cap;
  std::optional<double> newcomer_limit;
  std::span<const double> amounts;                 // With each vote at its weight.
  std::optional<std::span<const double>> undamped; // Of the votes that keep their whole weight, unless all do.
};

// A subject's day on which votes weigh less than their number.
struct Surge {
  std::int64_t subject;
  Day day;
  double newcomers;
  double weight;
  std::span<const double> amounts; // As they were added, undamped.
};

// Add the votes, then settle(), then read. A vote brings `width` amounts, and the first is its count.
class Damping {
public:
  Damping(const SurgeRules& rules, Window window, std::size_t width, std::pmr::memory_resource* memory);

  // The usual ratio of newcomers looks back before the window. It needs all the board's votes of the whole days from
  // first_past_day() to first_day(), on which the window opens.
  [[nodiscard]] Day first_past_day() const { return first_past_day_; }
  [[nodiscard]] Day first_day() const { return first_day_; }
  void add_past(Day day, double regulars, double newcomers);

  // Votes in the window. Those of one day must come together.
  void add(Day day, std::int64_t subject, Voter voter, std::span<const double> amounts);

  // The same two for a packed tally whose keys are voter_key().
  void add_packed_past(Day day, std::string_view cells);
  void add_packed(Day day, std::string_view cells);

  // Either or both of the above, as the time requires, for a caller that has single votes.
  [[nodiscard]] Window reach() const { return {Moment(first_past_day_) - Span(1), window_.until}; }
  void add_vote(Moment at, std::int64_t subject, Voter voter, std::span<const double> amounts);

  void settle();

  // What one vote weighs, from 0 to 1.
  [[nodiscard]] double weight(Day day, std::int64_t subject, Voter voter) const;

  // Its two factors, where they are below 1: by subject and day, and for a subject's newcomers.
  using DayWeights = std::pmr::map<std::pair<std::int64_t, Day>, double>;
  using NewcomerWeights = std::pmr::map<std::int64_t, double>;
  [[nodiscard]] const DayWeights& day_weights() const { return day_weights_; }
  [[nodiscard]] const NewcomerWeights& newcomer_weights() const { return newcomer_weights_; }

  [[nodiscard]] bool damps_any() const { return !day_weights_.empty() || !newcomer_weights_.empty(); }

  void each_subject(const std::function<void(const DampedVotes&)>& visit) const;
  void each_surge(const std::function<void(const Surge&)>& visit) const;

private:
  static constexpr std::size_t voters = 3;
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Crowd {
    double regulars = 0;
    double newcomers = 0;
  };

  // A read is mostly of subjects that need no damping, so a subject's day keeps only its count at hand.
  struct SubjectDay {
    double votes;
    std::uint32_t previous; // The subject's day that was added before this one.
    std::int32_t day;
  };

  struct Subject {
    std::uint32_t last_day = none;
    std::int32_t day = 0;
    double busiest = 0;
  };

  struct Verdict {
    double votes;
    Crowd crowd;
    std::optional<double> day_cap{};
    std::optional<double> newcomer_limit{};
  };

  struct Part {
    Day day;
    std::pmr::string cells;
  };

  [[nodiscard]] std::size_t place_of(std::size_t subject, Voter voter) const {
    return (subject * voters + static_cast<std::size_t>(voter)) * width_;
  }
  [[nodiscard]] double weight_of(std::size_t subject, Voter voter) const;
  [[nodiscard]] std::optional<double> exceeded_cap(const Subject& subject, std::pmr::vector<double>& counts) const;
  [[nodiscard]] std::optional<double> ratio_of(Crowd crowd) const;
  [[nodiscard]] std::optional<double> lowest_past_ratio() const;
  void each_day(const std::function<bool(Day)>& is_wanted, const std::function<void(Day, const Tally&)>& visit) const;
  void pack_loose();
  void cap_days();
  void limit_newcomers();

  SurgeRules rules_;
  Window window_;
  std::size_t width_;
  Day first_day_;
  std::chrono::days length_;
  Day first_past_day_;
  std::pmr::memory_resource* memory_;

  // What add() has had of its latest day.
  Tally loose_;
  Day loose_day_{};
  std::pmr::vector<Part> parts_{memory_};
  std::pmr::map<Day, Crowd> board_days_{memory_};

  // Its cells number the subjects.
  Tally numbers_;
  std::pmr::vector<Subject> subjects_{memory_};
  std::pmr::vector<Verdict> verdicts_{memory_};
  std::pmr::vector<SubjectDay> days_{memory_};
  // By place_of(): the amounts of the days under their cap, and of the others at their weight.
  std::pmr::vector<double> whole_{memory_};
  std::pmr::vector<double> capped_{memory_};

  DayWeights day_weights_{memory_};
  NewcomerWeights newcomer_weights_{memory_};
};

} // namespace merit
