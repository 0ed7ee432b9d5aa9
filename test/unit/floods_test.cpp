// What made-up floods do to real votes: MovieTweetings' ratings, where 8 and up is better, and 5 and down worse.
// --gtest_filter='Floods.*' --gtest_output=json gives the figures of docs/methods/surges.md.
#include <algorithm>
#include <fstream>
#include <map>
#include <unordered_map>
#include <vector>

#include <gtest/gtest.h>

#include "board/surges/damping.hpp"
#include "board/visitors/vote_rules.hpp"

using namespace merit;
using namespace std::chrono_literals;
using std::chrono::days;

namespace {

const SurgeRules surge_rules{20, 4, 7, 1.75, 100, days(30)};
const VoteRules vote_rules{8, 60s, 20, 40, 10};
constexpr days window_length{30};
constexpr days week{7};

struct Rating {
  Moment at;
  std::int64_t voter;
  std::int64_t film;
  double verdict;
};

std::vector<Rating> read_ratings() {
  const char* folder = std::getenv("MERIT_DATA");
  std::ifstream file(std::string(folder != nullptr ? folder : "") + "/movietweetings/ratings.csv");
  std::string titles;
  std::getline(file, titles);
  std::vector<Rating> ratings;
  std::int64_t seconds = 0;
  Rating rating{};
  int stars = 0;
  for (char comma = 0; file >> seconds >> comma >> rating.voter >> comma >> rating.film >> comma >> stars;) {
    rating.at = Moment(std::chrono::seconds(seconds) - days(10957));
    rating.verdict = static_cast<double>(stars >= 8) - static_cast<double>(stars <= 5);
    ratings.push_back(rating);
  }
  std::ranges::stable_sort(ratings, {}, &Rating::at);
  return ratings;
}

// Regulars' and newcomers' votes of a day: for each, their count and their sum.
struct DayVotes {
  std::array<double, 2> regulars{};
  std::array<double, 2> newcomers{};
};
using Days = std::map<Day, DayVotes>;

struct Flood {
  double votes = 0;
  int spread_days = 1;
  Voter voters = Voter::newcomer;
  double votes_on_others = 0; // For each of a newcomer's votes on the film.
};

// What vibe gives to a score.
double points_of(double weight, double sum) { return 35 * (0.5 + sum / (2 * (weight + 10))); }

class Films {
public:
  // Of each ten voters, `renewing` take a new identity every week, each at a time of their own.
  Films(const std::vector<Rating>& ratings, int renewing) {
    struct Identity {
      std::vector<Vote> of_late;
      std::optional<Moment> first_counted;
    };
    std::unordered_map<std::int64_t, Identity> identities;
    for (const Rating& rating : ratings) {
      const auto renewals = (rating.at.time_since_epoch() + rating.voter * 1h) / week;
      Identity& identity = identities[rating.voter * 10'000 + (rating.voter % 10 < renewing ? renewals : 0)];
      std::erase_if(identity.of_late, [&](const Vote& vote) { return vote.cast_at < rating.at - days(1); });
      const Outcome outcome = judge(vote_rules, {rating.film, rating.at}, identity.of_late, {}).outcome;
      if (outcome == Outcome::counted || outcome == Outcome::flagged) {
        identity.of_late.push_back({rating.film, rating.at});
      }
      if (outcome == Outcome::counted) {
        identity.first_counted = identity.first_counted.value_or(rating.at);
        count(rating, *identity.first_counted > rating.at - week);
      }
    }
    find_windows();
  }

  [[nodiscard]] std::size_t window_count() const { return windows_.size(); }

  // The median, over the windows, of the points that a film loses.
  [[nodiscard]] double loss(const Flood& flood) const {
    return percentile(0.5, [&](const FilmWindow& one) { return one.damped_points - damped_points(one, flood); });
  }

  [[nodiscard]] double undamped_loss(const Flood& flood) const {
    return percentile(0.5, [&](const FilmWindow& one) {
      return points_of(one.votes, one.sum) - points_of(one.votes + flood.votes, one.sum - flood.votes);
    });
  }

  [[nodiscard]] double honest_change(double share) const {
    return percentile(
        share, [](const FilmWindow& one) { return std::abs(one.damped_points - points_of(one.votes, one.sum)); });
  }

private:
  struct FilmWindow {
    const Days* film;
    Day last;
    double votes = 0;
    double sum = 0;
    double damped_points = 0;
  };

  void count(const Rating& rating, bool is_newcomer) {
    for (DayVotes* day : {&films_[rating.film][day_of(rating.at)], &board_[day_of(rating.at)]}) {
      auto& amounts = is_newcomer ? day->newcomers : day->regulars;
      amounts = {amounts[0] + 1, amounts[1] + rating.verdict};
    }
  }

  // One ends each week, for each film with 30 votes in it.
  void find_windows() {
    for (Day last = board_.begin()->first + window_length; last <= board_.rbegin()->first; last += week) {
      for (const auto& [id, film] : films_) {
        FilmWindow one{&film, last};
        for (auto day = film.upper_bound(last - window_length); day != film.end() && day->first <= last; ++day) {
          one.votes += day->second.regulars[0] + day->second.newcomers[0];
          one.sum += day->second.regulars[1] + day->second.newcomers[1];
        }
        if (one.votes >= 30) {
          one.damped_points = damped_points(one, {});
          windows_.push_back(one);
        }
      }
    }
  }

  // The other films matter only together, so they stand as one subject.
  [[nodiscard]] double damped_points(const FilmWindow& one, const Flood& flood) const {
    const Moment until = Moment(one.last + days(1)) - Span(1);
    Damping damping(surge_rules, {until - window_length, until}, 2, std::pmr::new_delete_resource());
    const Day first_flooded = one.last - days(flood.spread_days - 1);
    const auto end = board_.upper_bound(one.last);
    for (auto entry = board_.lower_bound(damping.first_past_day()); entry != end; ++entry) {
      const auto& [day, all] = *entry;
      if (day <= damping.first_day()) {
        damping.add_past(day, all.regulars[0], all.newcomers[0]);
        continue;
      }
      const auto found = one.film->find(day);
      const DayVotes own = found == one.film->end() ? DayVotes{} : found->second;
      const double flooding = day >= first_flooded ? flood.votes / flood.spread_days : 0;
      damping.add(day, 1, Voter::regular, own.regulars);
      damping.add(day, 1, Voter::newcomer, own.newcomers);
      damping.add(day, 1, flood.voters, std::array{flooding, -flooding});
      damping.add(day, 2, Voter::regular, std::array{all.regulars[0] - own.regulars[0], 0.0});
      damping.add(day, 2, Voter::newcomer,
                  std::array{all.newcomers[0] - own.newcomers[0] + flooding * flood.votes_on_others, 0.0});
    }
    damping.settle();
    double earned = 0;
    damping.each_subject([&](const DampedVotes& votes) {
      earned += votes.subject == 1 ? points_of(votes.amounts[0], votes.amounts[1]) : 0;
    });
    return earned;
  }

  [[nodiscard]] double percentile(double share, const std::function<double(const FilmWindow&)>& measure) const {
    std::vector<double> figures(windows_.size());
    std::ranges::transform(windows_, figures.begin(), measure);
    std::ranges::sort(figures);
    return figures[static_cast<std::size_t>(share * static_cast<double>(figures.size()))];
  }

  std::map<std::int64_t, Days> films_;
  Days board_;
  std::vector<FilmWindow> windows_;
};

class Floods : public testing::Test {
protected:
  void SetUp() override {
    if (ratings().empty()) {
      GTEST_SKIP() << "MERIT_DATA has no movietweetings";
    }
  }

  static const std::vector<Rating>& ratings() {
    static const std::vector<Rating> all = read_ratings();
    return all;
  }

  static double recorded(const std::string& name, double figure) {
    RecordProperty(name, std::to_string(figure));
    return figure;
  }
};

} // namespace

TEST_F(Floods, CostAFilmFewPoints) {
  struct Row {
    std::string name;
    Flood flood;
    double undamped;
    double most;
  };
  const std::vector<Row> table{{"300 new in a day", {300, 1}, 17.1, 4.5},
                               {"3000 new in a day", {3000, 1}, 22, 4.5},
                               {"300 new in 30 days", {300, 30}, 17.1, 8.2},
                               {"3000 new in 30 days", {3000, 30}, 22, 9},
                               {"300 regulars in a day", {300, 1, Voter::regular}, 17.1, 4.9},
                               {"300 regulars in 30 days", {300, 30, Voter::regular}, 17.1, 17.1},
                               {"3000 new in a day, on 20 films", {3000, 1, Voter::newcomer, 19}, 22, 4.5},
                               {"3000 new in 30 days, on 20 films", {3000, 30, Voter::newcomer, 19}, 22, 10}};
  const Films films(ratings(), 0);
  ASSERT_GT(recorded("windows", static_cast<double>(films.window_count())), 1000);
  for (const Row& row : table) {
    EXPECT_NEAR(recorded(row.name + ", undamped", films.undamped_loss(row.flood)), row.undamped, 0.2) << row.name;
    EXPECT_LE(recorded(row.name, films.loss(row.flood)), row.most) << row.name;
  }
  EXPECT_LE(recorded("honest, 95th", films.honest_change(0.95)), 0.07);
  EXPECT_LE(recorded("honest, 99th", films.honest_change(0.99)), 0.45);
}

TEST_F(Floods, LeaveHonestScoresAloneWhenIdentitiesChange) {
  for (const auto& [renewing, most] : {std::pair{10, 0.45}, {9, 1.0}}) {
    const Films films(ratings(), renewing);
    const std::string name = std::to_string(renewing) + " in 10 renewing, ";
    EXPECT_LE(recorded(name + "95th", films.honest_change(0.95)), most / 4) << name;
    EXPECT_LE(recorded(name + "99th", films.honest_change(0.99)), most) << name;
    EXPECT_LE(recorded(name + "3000 new in a day", films.loss({3000, 1})), 5) << name;
    recorded(name + "3000 new in 30 days", films.loss({3000, 30}));
  }
}
