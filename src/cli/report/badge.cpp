#include "cli/report/badge.hpp"

#include "cli/report/text.hpp"

namespace merit::cli::report {

std::string badge_image(Contents& contents, const Subject& subject, const std::string& title, Templates& templates) {
  constexpr std::size_t longest_title = 40;
  constexpr int padding = 8;
  contents.need(Contents::Part::standings);
  const std::string left = cut_to(title, longest_title);
  const std::string right = subject.is_retired ? "retired"
                            : subject.now.rank.empty()
                                ? "not ranked"
                                : '#' + subject.now.rank + " · " + contents.score(subject.now.score);
  const int split = text_width(left) + 2 * padding;
  const auto pixels = [](int count) { return std::to_string(count); };
  return templates.render("badge.svg", Values()
                                           .text("name", cut_to(subject.name, subject.name.size()))
                                           .text("left", left)
                                           .text("right", right)
                                           .set("is_ranked", !subject.now.rank.empty())
                                           .text("split", pixels(split))
                                           .text("left_length", pixels(text_width(left)))
                                           .text("right_start", pixels(split + padding))
                                           .text("right_length", pixels(text_width(right)))
                                           .text("width", pixels(split + text_width(right) + 2 * padding)));
}

} // namespace merit::cli::report
