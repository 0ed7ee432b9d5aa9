#include "cli/gather/html_text.hpp"

#include <memory>

#include <libxml/HTMLparser.h>

namespace merit::cli::gather {
namespace {

std::string_view view(const xmlChar* text) { return text == nullptr ? "" : reinterpret_cast<const char*>(text); }

// The parser bounds the depth.
void append_text(const xmlNode* first, std::string& text) {
  for (const xmlNode* node = first; node != nullptr; node = node->next) {
    const std::string_view name = view(node->name);
    const xmlAttr* link = name == "a" ? xmlHasProp(node, reinterpret_cast<const xmlChar*>("href")) : nullptr;
    if (node->type == XML_TEXT_NODE) {
      text += view(node->content);
    } else if (node->type == XML_ELEMENT_NODE) {
      text += name == "br" ? "\n" : ((name == "p" || name == "pre") && !text.ends_with("\n\n") ? "\n\n" : "");
      append_text(link != nullptr ? link->children : node->children, text);
    }
  }
}

} // namespace

std::string html_text(const std::string& html) {
  std::string page = "<div>" + html;
  std::erase(page, '\0');
  const std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)> document(
      htmlReadMemory(page.data(), static_cast<int>(page.size()), nullptr, "UTF-8",
                     HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET | HTML_PARSE_NODEFDTD),
      xmlFreeDoc);
  std::string text;
  append_text(document ? document->children : nullptr, text);
  return text.erase(0, text.find_first_not_of('\n'));
}

} // namespace merit::cli::gather
