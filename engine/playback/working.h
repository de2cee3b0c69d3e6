#pragma once

#include "engine/playback/phase_record.h"
#include "engine/trace/wording.h"

#include <deque>
#include <map>
#include <memory>

namespace impulselab {

/// An event in words, with the working behind its numbers. A term that is itself worked out has a
/// wording of its own, and so may the terms of that, down to the scene's values.
class Working {
public:
    Working() = default;
    Working(const PhaseRecord& phase, int index);

    const Wording& ofEvent() const { return event_; }

    /// Null for a term that is given, or that an earlier event made.
    const Wording* of(std::string_view term) const;
    const std::map<std::string_view, Wording>& ofAllTerms() const { return terms_; }

    /// For those who write the working: `op` names the term.
    void add(const Wording& wording) { terms_.emplace(wording.op, wording); }

    /// A wording only points at its text. This keeps text for as long as any copy lives.
    std::string_view keep(std::string text) { return texts_->emplace_back(std::move(text)); }

private:
    Wording event_{{}, ""};
    std::map<std::string_view, Wording> terms_;
    std::shared_ptr<std::deque<std::string>> texts_ = std::make_shared<std::deque<std::string>>();
};

/// Adds the working of a body's moment of inertia, as "inertia" + `side`, and returns that term.
Term workOutInertia(Working& working, const Body& body, BodyId id, std::string_view side);

} // namespace impulselab
