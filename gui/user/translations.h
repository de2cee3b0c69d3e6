#pragma once

class QObject;

namespace impulselab {

/// Puts the interface into the user's language, if there is a translation into that. One in the
/// user's folder comes before one that is built in.
void installTranslations(QObject& owner);

} // namespace impulselab
