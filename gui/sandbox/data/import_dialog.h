#pragma once

#include "engine/measurement/table.h"
#include "engine/playback/playback.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPlainTextEdit;

namespace impulselab {

class ChartView;
class ImportForm;
class TableModel;

/// Shows what was understood of a table, before it becomes a measurement.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// If it throws std::runtime_error, the cause is shown and the dialog stays open.
    using Use = std::function<void(const Measurement&, bool wantsNewScene)>;

    /// The playback must not change while it is open.
    ImportDialog(const Playback& playback, bool prefersScene, Use use, QWidget* parent);

    void showTable(TableFile table, const QString& name);

    /// With a choice of sheet. It starts at the first sheet that has numbers.
    void showWorkbook(std::string bytes, const std::vector<std::string>& sheets,
                      const QString& name);

    /// With a box in which the text can be typed and mended.
    void showText(const QString& text);

private:
    void readText();
    void readSheet(std::optional<std::size_t> sheet);
    void preview();
    void showFault(const QString& cause);
    void finish();

    Use use_;
    QString name_;
    QStringList notices_; ///< What the reader left out or assumed.
    std::string workbook_;
    QComboBox* sheet_;
    TableModel* model_;
    QPlainTextEdit* text_;
    QWidget* cells_;
    ImportForm* form_;
    ChartView* chart_;
    QLabel* note_;
    QPushButton* ok_;
};

} // namespace impulselab
