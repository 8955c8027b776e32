// Saves blobs and charts as downloaded files.

// A chart 12 cm wide then has over 300 dots per inch.
const PNG_SCALE = 4;

export function saveFile(blob, filename) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

const serializeSvg = (svg) => new XMLSerializer().serializeToString(svg);

export function saveSvg(svg, name) {
  saveFile(new Blob([serializeSvg(svg)], { type: "image/svg+xml;charset=utf-8" }), `${name}.svg`);
}

export async function savePng(svg, name) {
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(serializeSvg(svg))}`;
  await image.decode();
  const [width, height] = [image.width * PNG_SCALE, image.height * PNG_SCALE];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  canvas.toBlob((blob) => saveFile(blob, `${name}.png`));
}
