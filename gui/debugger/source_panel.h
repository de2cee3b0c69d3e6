#pragma once

#include "engine/playback/working.h"
#include "gui/debugger/source_excerpt.h"
#include "gui/session/cursor_panel.h"

class QLabel;
class QTextBrowser;

namespace impulselab {

/// The law behind the event in focus, in the engine's own source and with that moment's values. An
/// event that has no law shows the function that does its work.
class SourcePanel : public CursorPanel {
    Q_OBJECT

public:
    explicit SourcePanel(Session& session, QWidget* parent = nullptr);

    /// Names the file and the line. It is for whoever gives the panel a heading.
    QLabel* placeLabel() const { return place_; }

    /// It shows the law of the last of these terms that has one, in place of the event's own.
    void followTerms(const std::vector<std::string>& terms);

protected:
    void refresh() override;

private:
    void follow(const QString& link);
    const Wording* valuesFor(const QString& law) const;
    void showLaw(const QString& law, const Wording* values);
    void showExcerpt(const SourceExcerpt& excerpt, const Wording* values, const QStringList& links);

    QLabel* place_;
    QLabel* links_;
    QTextBrowser* text_;
    Working working_;
    std::source_location where_;
    std::vector<std::string> terms_;
    QString law_; ///< The one that was shown last.
};

} // namespace impulselab
