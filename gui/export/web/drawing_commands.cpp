#include "gui/export/web/drawing_commands.h"

#include <QPaintEngine>
#include <QPainterPath>
#include <QtMath>
#include <fmt/format.h>

namespace impulselab {
namespace {

constexpr double quartersInPixel = 4;

using QuarterPoint = std::pair<long long, long long>;

long long inQuarters(double pixels) {
    constexpr double furthest = 1e9;
    return std::isnan(pixels)
               ? 0
               : std::llround(quartersInPixel * std::clamp(pixels, -furthest, furthest));
}

std::string cssColourOf(const QColor& colour, double opacity) {
    return fmt::format("#{:06x}{:02x}", colour.rgb() & RGB_MASK, qRound(opacity * colour.alpha()));
}

/// Each point is written relative to the one before, so a shape that moves repeats itself and
/// compresses well.
class PathWriter {
public:
    explicit PathWriter(const QTransform& transform) : transform_(transform) {}

    void add(char command, std::initializer_list<QPointF> points) {
        text_ += command;
        const auto [fromX, fromY] = pen_;
        for (const QPointF point : points) {
            const QPointF pixel = transform_.map(point);
            pen_ = {inQuarters(pixel.x()), inQuarters(pixel.y())};
            fmt::format_to(std::back_inserter(text_), "{}{} {}", text_.back() == command ? "" : " ",
                           pen_.first - fromX, pen_.second - fromY);
        }
        start_ = command == 'm' ? pen_ : start_;
    }

    void close() {
        text_ += 'z';
        pen_ = start_;
    }

    QuarterPoint pen() const { return pen_; }
    const std::string& text() const { return text_; }

private:
    QTransform transform_;
    std::string text_;
    QuarterPoint pen_{};
    QuarterPoint start_{};
};

class CommandEngine : public QPaintEngine {
public:
    CommandEngine() : QPaintEngine(AllFeatures) {}

    std::string take() { return std::move(commands_); }

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }

    void updateState(const QPaintEngineState& changed) override {
        hasNewClip_ = hasNewClip_ || changed.state().testAnyFlags(DirtyClipPath | DirtyClipRegion |
                                                                  DirtyClipEnabled);
    }

    void drawPixmap(const QRectF& /*area*/, const QPixmap& /*pixmap*/,
                    const QRectF& /*part*/) override {}
    void drawImage(const QRectF& /*area*/, const QImage& /*image*/, const QRectF& /*part*/,
                   Qt::ImageConversionFlags /*flags*/) override {}

    void drawPath(const QPainterPath& path) override {
        PathWriter writer(painter()->combinedTransform());
        QPointF start;
        for (int i = 0; i < path.elementCount(); ++i) {
            const QPainterPath::Element element = path.elementAt(i);
            if (element.isMoveTo()) {
                start = element;
                writer.add('m', {element});
            } else if (element.isCurveTo()) {
                writer.add('c', {element, path.elementAt(i + 1), path.elementAt(i + 2)});
                i += 2;
            } else if (element == start &&
                       (i + 1 == path.elementCount() || path.elementAt(i + 1).isMoveTo())) {
                writer.close();
            } else {
                writer.add('l', {element});
            }
        }
        addShape("p " + writer.text(), true);
    }

    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
        if (mode == PolylineMode && count == 2) {
            addLine(points[0], points[1]);
            return;
        }
        PathWriter writer(painter()->combinedTransform());
        for (int i = 0; i < count; ++i) {
            writer.add(i == 0 ? 'm' : 'l', {points[i]});
        }
        if (mode != PolylineMode && count > 0) {
            writer.close();
        }
        addShape("p " + writer.text(), mode != PolylineMode);
    }

    using QPaintEngine::drawEllipse;
    void drawEllipse(const QRectF& area) override {
        const QPointF centre = painter()->combinedTransform().map(area.center());
        addShape(fmt::format("e {} {} {} {}", inQuarters(centre.x()), inQuarters(centre.y()),
                             inQuarters(scale() * std::abs(area.width()) / 2),
                             inQuarters(scale() * std::abs(area.height()) / 2)),
                 true);
    }

    void drawTextItem(const QPointF& start, const QTextItem& item) override {
        const QTransform transform = painter()->combinedTransform();
        const QPointF pixel = transform.map(start);
        const QFont font = item.font();
        const int size = font.pixelSize() > 0 ? font.pixelSize() : QFontInfo(font).pixelSize();
        addClipAndStroke();
        commands_ +=
            fmt::format("t {} {} {} {} {} {} {}\n", inQuarters(pixel.x()), inQuarters(pixel.y()),
                        inQuarters(scale() * item.width()),
                        qRound(qRadiansToDegrees(std::atan2(transform.m12(), transform.m11()))),
                        inQuarters(scale() * size), static_cast<int>(font.weight()),
                        item.text().replace('\n', ' ').toStdString());
    }

private:
    double scale() const {
        return std::sqrt(std::abs(painter()->combinedTransform().determinant()));
    }

    std::string fillCommand() const {
        const QBrush& brush = painter()->brush();
        if (brush.style() == Qt::NoBrush) {
            return "f";
        }
        std::string solid = "f " + cssColourOf(brush.color(), painter()->opacity());
        if (brush.style() == Qt::SolidPattern) {
            return solid;
        }
        const QTransform to = brush.transform() * painter()->combinedTransform();
        return fmt::format("{} {} {:.3f} {:.3f} {:.3f} {:.3f} {} {}", solid,
                           brush.style() == Qt::DiagCrossPattern ? "crossed" : "slanted", to.m11(),
                           to.m12(), to.m21(), to.m22(), inQuarters(to.dx()), inQuarters(to.dy()));
    }

    std::string strokeCommand() const {
        const QPen& pen = painter()->pen();
        if (pen.style() == Qt::NoPen) {
            return "s";
        }
        const double width =
            pen.isCosmetic() ? std::max(1.0, pen.widthF()) : scale() * pen.widthF();
        const char* angularCap = pen.capStyle() == Qt::FlatCap ? "butt" : "square";
        std::string command =
            fmt::format("s {} {} {} {}", cssColourOf(pen.color(), painter()->opacity()),
                        inQuarters(width), pen.capStyle() == Qt::RoundCap ? "round" : angularCap,
                        pen.joinStyle() == Qt::RoundJoin ? "round" : "bevel");
        for (const double dash : pen.dashPattern()) {
            command += fmt::format(" {}", inQuarters(dash * width));
        }
        return command;
    }

    std::string clipCommand() const {
        if (!painter()->hasClipping()) {
            return "c";
        }
        const QRectF area = painter()->combinedTransform().mapRect(painter()->clipBoundingRect());
        return fmt::format("c {} {} {} {}", inQuarters(area.x()), inQuarters(area.y()),
                           inQuarters(area.width()), inQuarters(area.height()));
    }

    void addIfChanged(std::string& current, std::string command) {
        if (current != command) {
            current = std::move(command);
            commands_ += current + '\n';
        }
    }

    void addClipAndStroke() {
        if (std::exchange(hasNewClip_, false)) {
            addIfChanged(clip_, clipCommand());
        }
        addIfChanged(stroke_, strokeCommand());
    }

    void addShape(const std::string& command, bool isFilled) {
        addClipAndStroke();
        addIfChanged(fill_, isFilled ? fillCommand() : "f");
        commands_ += command + '\n';
    }

    /// A line that starts where the one before ended, with the same stroke, continues its path.
    void addLine(QPointF from, QPointF to) {
        addClipAndStroke();
        PathWriter writer(painter()->combinedTransform());
        writer.add('m', {from});
        const std::size_t lengthOfMove = writer.text().size();
        const bool continues =
            !commands_.empty() && endOfLine_ == std::pair(commands_.size(), writer.pen());
        writer.add('l', {to});
        if (continues) {
            commands_.pop_back();
            commands_ += writer.text().substr(lengthOfMove) + '\n';
        } else {
            addShape("p " + writer.text(), false);
        }
        endOfLine_ = {commands_.size(), writer.pen()};
    }

    std::string commands_;

    /// How long the commands were after the last line, and where that ended.
    std::pair<std::size_t, QuarterPoint> endOfLine_{};
    std::string fill_ = "f";
    std::string stroke_ = "s";
    std::string clip_ = "c";
    bool hasNewClip_ = false;
};

class CommandDevice : public QPaintDevice {
public:
    CommandDevice(QSize size, QPaintEngine& engine) : size_(size), engine_(engine) {}

    QPaintEngine* paintEngine() const override { return &engine_; }

protected:
    int metric(PaintDeviceMetric wanted) const override {
        constexpr int dotsPerInch = 96;
        switch (wanted) {
        case PdmWidth:
            return size_.width();
        case PdmHeight:
            return size_.height();
        case PdmDpiX:
        case PdmDpiY:
        case PdmPhysicalDpiX:
        case PdmPhysicalDpiY:
            return dotsPerInch;
        case PdmDevicePixelRatioScaled:
            return qRound(devicePixelRatioFScale());
        default:
            return 1;
        }
    }

private:
    QSize size_;
    QPaintEngine& engine_;
};

} // namespace

std::string drawingCommandsOf(QSize size, const std::function<void(QPainter&)>& paint) {
    CommandEngine engine;
    CommandDevice device(size, engine);
    QPainter painter(&device);
    paint(painter);
    painter.end();
    return engine.take();
}

} // namespace impulselab
