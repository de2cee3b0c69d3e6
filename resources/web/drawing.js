/* global element */
/* exported Picture */

const quartersInPixel = 4;

/** Diagonal lines, eight pixels apart, as Qt draws them. */
function hatching(pen, colour, kind, ...matrix) {
    const side = 8 * quartersInPixel;
    const tile = element("canvas", {width: side, height: side}).getContext("2d");
    Object.assign(tile, {strokeStyle: colour, lineWidth: 0.8 * quartersInPixel});
    const crossing = kind === "crossed" ? `M0 0L${side} ${side}` : "";
    tile.stroke(new Path2D(`M0 ${side}L${side} 0${crossing}`));
    const pattern = pen.createPattern(tile.canvas, "repeat");
    pattern.setTransform(new DOMMatrix(matrix.map(Number)));
    return pattern;
}

/** Carries out the commands that gui/export/web/drawing_commands.h describes. */
function drawCommands(pen, commands) {
    let fill = null;
    let stroke = null;
    const paint = path => {
        if (fill) {
            pen.fillStyle = fill;
            pen.fill(path, "evenodd");
        }
        if (stroke) {
            const [strokeStyle, width, lineCap, lineJoin, ...dashes] = stroke;
            Object.assign(pen, {strokeStyle, lineWidth: Number(width), lineCap, lineJoin});
            pen.setLineDash(dashes.map(Number));
            pen.stroke(path);
        }
    };
    const actions = {
        f: parts => { fill = parts.length > 1 ? hatching(pen, ...parts) : parts[0]; },
        s: parts => { stroke = parts.length > 0 ? parts : null; },
        c: parts => {
            pen.restore();
            pen.save();
            if (parts.length > 0) {
                pen.beginPath();
                pen.rect(...parts.map(Number));
                pen.clip();
            }
        },
        p: parts => paint(new Path2D(parts.join(" "))),
        e: parts => {
            const path = new Path2D();
            path.ellipse(...parts.map(Number), 0, 0, 2 * Math.PI);
            paint(path);
        },
        t: ([x, y, width, degrees, size, weight, ...words]) => {
            pen.save();
            pen.translate(Number(x), Number(y));
            pen.rotate(degrees * Math.PI / 180);
            pen.font = `${weight} ${size}px Inter, system-ui, sans-serif`;
            pen.fillStyle = stroke ? stroke[0] : "transparent";
            pen.fillText(words.join(" "), 0, 0, Number(width)); // Another font must not take more room.
            pen.restore();
        },
    };
    pen.save();
    for (const line of commands.split("\n").filter(Boolean)) {
        const [name, ...parts] = line.split(" ");
        actions[name](parts);
    }
    pen.restore();
}

/** A canvas that shows a recorded drawing, and keeps it sharp at any size. */
class Picture {
    constructor() {
        this.canvas = element("canvas");
        this.canvas.setAttribute("role", "img");
        this.commands = "";
        this.setSize([420, 330]);
        new ResizeObserver(() => this.draw()).observe(this.canvas);
    }

    setSize(size) {
        this.size = size;
        this.canvas.style.aspectRatio = size.join(" / ");
    }

    show(commands) {
        if (commands !== this.commands) {
            this.commands = commands;
            this.draw();
        }
    }

    draw() {
        const width = Math.round(this.canvas.clientWidth * devicePixelRatio) || this.size[0];
        const scale = width / this.size[0];
        Object.assign(this.canvas, {width, height: Math.round(scale * this.size[1])});
        const pen = this.canvas.getContext("2d");
        pen.scale(scale / quartersInPixel, scale / quartersInPixel);
        drawCommands(pen, this.commands);
    }

    /** Where a click was, in the drawing's pixels. */
    placeOf(event) {
        const scale = this.size[0] / this.canvas.clientWidth;
        return [scale * event.offsetX, scale * event.offsetY];
    }
}
