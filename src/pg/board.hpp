#pragma once

#include <initializer_list>

#include "pg/datum.hpp"

namespace merit::pg {

// A board's schema and owner, found from any of its relations. No name is ever stored.
class Board {
public:
  explicit Board(Oid relation);
  explicit Board(Relation relation) : schema_(RelationGetNamespace(relation)), owner_(relation->rd_rel->relowner) {}

  [[nodiscard]] Oid owner() const { return owner_; }

  // Refuses a relation of another owner: C++ reads these without a privilege check, so a table
  // planted beside a stranger's must not reach them.
  [[nodiscard]] Oid relation(const char* name) const;

  // For use in SQL text.
  [[nodiscard]] std::string qualified(const char* name) const;

  // A board's owner cannot create C functions, and a SECURITY DEFINER wrapper in SQL is planned on
  // every call. So a hot entry point is an inlined wrapper, and its C++ checks here that the caller
  // may execute that wrapper before it acts as the owner.
  void require_grant(const char* function, std::initializer_list<Oid> argument_types) const;

private:
  Oid schema_;
  Oid owner_;
};

std::string relation_name(Oid relation);

// Takes the board owner's rights for a scope.
class AsOwner {
public:
  explicit AsOwner(const Board& board);
  AsOwner(const AsOwner&) = delete;
  AsOwner& operator=(const AsOwner&) = delete;
  ~AsOwner() { SetUserIdAndSecContext(user_, context_); }

private:
  Oid user_ = InvalidOid;
  int context_ = 0;
};

} // namespace merit::pg
