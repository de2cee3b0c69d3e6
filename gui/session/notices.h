#pragma once

#include <QObject>

namespace impulselab {

/// Short messages about a run. Anything may post one, and whatever shows the run shows them.
class Notices : public QObject {
    Q_OBJECT

public:
    void post(const QString& text) { emit posted(text); }

signals:
    void posted(const QString& text);
};

} // namespace impulselab
