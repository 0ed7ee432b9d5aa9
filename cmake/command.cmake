# The merit command, and the libraries that it alone needs.
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(Threads REQUIRED)
find_package(CURL 7.85 REQUIRED)
find_package(LibXml2 REQUIRED)
find_library(CSV csv REQUIRED)
find_library(GIT2 git2 REQUIRED)
find_library(MD4C_HTML md4c-html REQUIRED)
find_library(URIPARSER uriparser REQUIRED)
# A server that brings its own libpq may bring the OpenSSL that goes with it, and a program can load only one.
find_library(PQ pq HINTS ${pg_libdir} NO_CACHE REQUIRED)
find_library(CRYPTO crypto HINTS ${pg_libdir} NO_CACHE REQUIRED)

# It carries the default formulas, and every file under a cli/ folder that is not C++.
file(GLOB_RECURSE embedded_paths RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS sql/methods/formula.json src/*)
list(FILTER embedded_paths INCLUDE REGEX "^sql/|/cli/")
list(FILTER embedded_paths EXCLUDE REGEX "\\.[ch]pp$|/\\.")
file(CONFIGURE OUTPUT embedded.txt CONTENT "${embedded_paths}")
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLIST=embedded.txt -DOUTPUT=embedded.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded_paths} cmake/embed.cmake ${PROJECT_BINARY_DIR}/embedded.txt)

set(cli_sources ${sources})
list(FILTER cli_sources INCLUDE REGEX "/(cli|client)/")
add_executable(merit_command ${cli_sources} embedded.cpp)
set_target_properties(merit_command PROPERTIES OUTPUT_NAME merit INSTALL_RPATH_USE_LINK_PATH ON)
set_source_files_properties(src/cli/main.cpp src/cli/gather/http_client.cpp
                            PROPERTIES COMPILE_DEFINITIONS MERIT_VERSION="${version}")
set_source_files_properties(src/cli/gather/html_text.cpp PROPERTIES COMPILE_OPTIONS "-isystem;${LIBXML2_INCLUDE_DIR}")
target_link_libraries(merit_command PRIVATE ${LIBXML2_LIBRARY})
target_include_directories(merit_command SYSTEM PRIVATE ${pg_includedir})
target_link_libraries(merit_command PRIVATE merit_core Boost::program_options nlohmann_json::nlohmann_json CURL::libcurl
                                            ${CSV} ${GIT2} ${MD4C_HTML} ${URIPARSER} ${PQ} ${CRYPTO} Threads::Threads)
# Such a server's headers may include GNU libiconv's, which then hides the C library's.
if(EXISTS ${pg_includedir}/iconv.h)
  find_library(ICONV iconv HINTS ${pg_libdir} NO_CACHE)
  target_link_libraries(merit_command PRIVATE $<$<BOOL:${ICONV}>:${ICONV}>)
endif()

install(TARGETS merit_command DESTINATION ${pg_bindir})
# Debian keeps the server's programs off PATH.
if(pg_bindir MATCHES "^/usr/lib/postgresql/")
  install(TARGETS merit_command DESTINATION /usr/local/bin)
endif()

# So that clang-tidy knows its flags. Its test builds it as a user would.
add_executable(vote_example EXCLUDE_FROM_ALL examples/clients/vote.cpp)
target_include_directories(vote_example SYSTEM PRIVATE ${pg_includedir})
target_link_libraries(vote_example PRIVATE ${PQ})
