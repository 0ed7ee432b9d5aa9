// Reference labels as a keeper types them: "anvil speed=-1 code=2 quill value=-2".
#pragma once

#include <string>
#include <vector>

namespace merit::cli {

struct LabelledSubject {
  std::string slug;
  std::string name;
  std::string slug_as_json;
};

// The JSON array of the line's mentions. A subject or dimension may be shortened to a start that no other has.
std::string mentions_in(const std::string& line, const std::vector<LabelledSubject>& subjects);

} // namespace merit::cli
