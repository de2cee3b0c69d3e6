#pragma once

#include "engine/dynamics/pass.h"

namespace impulselab {

/// Also keeps a contact for shapes that are apart, but could meet within `lookAhead` seconds.
Tally findContactsWithin(Pass& pass, double lookAhead);

/// Tests nothing: the contacts are those of the last step.
Tally keepContacts(Pass& pass);

} // namespace impulselab
