# Writes OUTPUT, the C++ behind src/cli/embedded.hpp, from the files that LIST names relative to ROOT.
file(READ ${LIST} paths)
set(entries "")
foreach(path ${paths})
  file(READ ${ROOT}/${path} digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
  string(APPEND entries "    {\"${path}\", \"${escaped}\"sv},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"cli/embedded.hpp\"

using namespace std::string_view_literals;

std::span<const merit::cli::EmbeddedFile> merit::cli::embedded_files() {
  static constexpr EmbeddedFile files[] = {
${entries}  };
  return files;
}
")
