// The reasons why Python can give no response, with their messages for the reader.

const MESSAGES = {
  network: "No se pudo descargar Python. Comprueba la conexión.",
  stalled: "La descarga de Python se ha detenido. Comprueba la conexión.",
  missing:
    "Falta un archivo de Python en el servidor. Si el sitio acaba de actualizarse, recarga la página.",
  damaged: "Un archivo de Python llegó incompleto o dañado.",
  unsupported: "Python no pudo arrancar en este navegador. Prueba con una versión más reciente.",
  crashed: "Python se detuvo sin terminar el cálculo.",
  memory: "No hay memoria suficiente para este cálculo.",
  unreadable: "No se pudo leer el archivo. Si lo has modificado o movido, elígelo de nuevo.",
  cancelled: "Cálculo cancelado.",
};

export class Failure extends Error {
  constructor(kind, cause) {
    super(MESSAGES[kind], { cause });
    this.kind = kind;
  }
}
