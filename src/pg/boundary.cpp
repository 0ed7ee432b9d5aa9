#include "pg/boundary.hpp"

#include <array>

extern "C" {
PG_MODULE_MAGIC;
}

namespace merit::pg::detail {
namespace {

// An exception's words, kept where copying them cannot fail. They are in the database's encoding
// or in UTF-8, and may have been cut anywhere.
struct Words {
  std::array<char, 8192> bytes;

  char* keep(const char* text) {
    strlcpy(bytes.data(), text, bytes.size());
    return bytes.data();
  }
};

Words message;
Words hint;
ErrorData own_error;

ErrorData* describe(const char* code, const char* text, const char* advice) {
  own_error = {};
  own_error.sqlerrcode = MAKE_SQLSTATE(code[0], code[1], code[2], code[3], code[4]);
  own_error.message = message.keep(text);
  own_error.hint = hint.keep(advice);
  return &own_error;
}

void drop_invalid_bytes(char* text) {
  int rest = static_cast<int>(strlen(text));
  while (rest > 0) {
    const int valid = pg_encoding_verifymbstr(GetDatabaseEncoding(), text, rest);
    text += valid;
    rest -= valid;
    if (rest > 0) {
      *text = '?';
    }
  }
}

// The callers' frames, without those of merit's own PL/pgSQL, which would bury the message.
const char* callers_context() {
  const char* context = GetErrorContextStack();
  const std::string_view frames = context != nullptr ? context : "";
  const auto own = frames.rfind("PL/pgSQL function merit.");
  const auto start = own == std::string_view::npos ? 0 : frames.find('\n', own) + 1;
  return frames.empty() || (own != std::string_view::npos && start == 0) ? nullptr : context + start;
}

} // namespace

void call_catching(void (*work)(void*), void* state) {
  MemoryContext context = CurrentMemoryContext;
  ErrorData* volatile error = nullptr;
  PG_TRY();
  { work(state); }
  PG_CATCH();
  {
    // Not the caller's context: unwinding may delete that before the error is raised again.
    MemoryContextSwitchTo(CurTransactionContext != nullptr ? CurTransactionContext : context);
    error = CopyErrorData();
    FlushErrorState();
    MemoryContextSwitchTo(context);
  }
  PG_END_TRY();
  if (error != nullptr) {
    throw ServerError{error};
  }
}

ErrorData* describe_exception() noexcept {
  try {
    throw;
  } catch (const ServerError& error) {
    return error.data;
  } catch (const Error& error) {
    return describe(error.code().c_str(), error.what(), error.hint().c_str());
  } catch (const std::bad_alloc&) {
    return describe("53200", "out of memory", "Work on fewer rows at a time.");
  } catch (const std::exception& error) {
    return describe("XX000", error.what(), "This is a fault in merit. Please report it.");
  } catch (...) {
    return describe("XX000", "unknown C++ exception", "This is a fault in merit. Please report it.");
  }
}

void raise(ErrorData* error, bool hide_statement) {
  if (error == &own_error) {
    drop_invalid_bytes(error->message);
    drop_invalid_bytes(error->hint);
    const char* context = callers_context();
    error_context_stack = nullptr;
    ereport(ERROR, errcode(error->sqlerrcode), errmsg_internal("%s", error->message), errhint("%s", error->hint),
            context != nullptr ? errcontext_msg("%s", context) : 0, errhidestmt(hide_statement),
            errhidecontext(hide_statement));
  }
  if (hide_statement) {
    error->hide_stmt = true;
    error->hide_ctx = true;
    error->detail_log = nullptr; // A deadlock's lists the statements of everyone in it.
  }
  ReThrowError(error);
}

} // namespace merit::pg::detail
