"""Helpers that parse a chart's SVG and measure its text in a browser."""

import re
import xml.etree.ElementTree as ET

_FIND_COLLISIONS_JS = """(svgs) => svgs.flatMap((svg) => {
  const frame = svg.getBoundingClientRect();
  // A text's box includes blank room above and below its letters.
  const boxes = [...svg.querySelectorAll("text")].filter((t) => t.textContent).map((text) => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    const [x, y] = text.hasAttribute("transform") ? [3, 0] : [0, 3];
    return { text: text.textContent, l: left + x, r: right - x, t: top + y, b: bottom - y };
  });
  const meet = (a, b) => a.l < b.r && b.l < a.r && a.t < b.b && b.t < a.b;
  const out = (a) => a.l < frame.left || a.r > frame.right || a.t < frame.top || a.b > frame.bottom;
  const leaders = [...svg.querySelectorAll("[data-leader]")].flatMap((path) =>
    Array.from({ length: path.getTotalLength() }, (_, at) => {
      const { x, y } = path.getPointAtLength(at).matrixTransform(path.getScreenCTM());
      return { l: x, r: x, t: y, b: y };
    }),
  );
  return boxes.flatMap((a, index) => [
    ...(leaders.some((spot) => meet(a, spot)) ? [`a leader strikes ${a.text}`] : []),
    ...(out(a) ? [`${a.text} leaves the figure`] : []),
    ...boxes.slice(index + 1).filter((b) => meet(a, b)).map((b) => `${a.text} meets ${b.text}`),
  ]);
})"""


def find_svgs(html):
    """`html` may also be a `Drawing`."""
    html = getattr(html, "svg", html)
    return re.findall(r"<svg.*?</svg>", str(html), flags=re.DOTALL)


def find_svg_texts(drawing):
    return [node.text for node in ET.fromstring(drawing).iterfind(".//{*}text") if node.text]


def find_svg_paths(drawing, css_class):
    elements = ET.fromstring(drawing).iterfind(".//{*}path")
    return [path.get("d") for path in elements if css_class in path.get("class").split()]


def parse_unit_curve(drawing):
    """Return the points of the main line in data coordinates. Both axes must run from 0 to 1."""
    axes = find_svg_paths(drawing, "stroke-muted")[0]
    left, top, bottom, right = map(float, re.findall(r"[\d.]+", axes))
    pairs = re.findall(r"([\d.]+),([\d.]+)", find_svg_paths(drawing, "stroke-accent")[0])
    return [
        ((float(x) - left) / (right - left), (bottom - float(y)) / (bottom - top)) for x, y in pairs
    ]


def find_label_collisions(page, html):
    """Render the charts in `html` with no style sheet, and list each text that overlaps another
    text or a leader, or overflows its figure.
    """
    page.set_content("".join(dict.fromkeys(find_svgs(html))))
    return sorted(set(page.eval_on_selector_all("svg", _FIND_COLLISIONS_JS)))
