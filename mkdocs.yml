site_name: Métricas de clasificación
site_description: >-
  Aprende, enseña y calcula precisión, exhaustividad, F1, curvas ROC e intervalos de confianza,
  con calculadoras que funcionan en tu navegador.
site_url: !ENV [SITE_URL, null]

nav:
  - Contar aciertos:
      - index.md
      - prevalencia.md
      - diagnostico.md
      - multiclase.md
      - concordancia.md
  - Usar puntuaciones:
      - umbral.md
      - curvas.md
      - distribuciones.md
      - calibracion.md
  - Fiarse del resultado:
      - intervalos.md
      - comparar.md
      - validacion.md
  - Con tus datos:
      - predicciones.md
      - python.md
  - Practica y consulta:
      - resolver.md
      - practica.md
      - elegir.md
      - glosario.md
      - formulario.md
      - apuntes.md
      - docentes.md
      - licencias.md

extra:
  # The menu numbers the pages of its first groups as the course's lessons.
  lesson_groups: 3
  # «Solo quiero calcular»: what the reader has, and the page whose calculator takes it.
  shortcuts:
    - { page: index.md, have: "VP, FP, FN y VN" }
    - { page: resolver.md, have: "Un problema con datos sueltos, o al revés" }
    - { page: diagnostico.md, have: La tabla 2×2 de una prueba diagnóstica }
    - { page: prevalencia.md, have: "Sensibilidad, especificidad y prevalencia" }
    - { page: multiclase.md, have: Una matriz de tres o más clases }
    - { page: concordancia.md, have: La tabla de dos observadores (kappa) }
    - { page: distribuciones.md, have: La media y la desviación de cada grupo }
    - { page: predicciones.md, have: "Un archivo de predicciones (ROC, umbral, calibración)" }
    - { page: comparar.md, have: Los aciertos de dos modelos }
    - { page: intervalos.md, have: Dudas sobre si bastan tus casos }
    - { page: elegir.md, have: Dudas sobre qué métrica usar }

exclude_docs: dev/
watch: [calc, overrides]
hooks: [calc/publish/mkdocs_hooks.py]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  custom_dir: overrides
  language: es
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features: [navigation.footer]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Cambiar al tema oscuro }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Cambiar al tema claro }

plugins:
  - search:
      lang: es
      pipeline: []
      separator: '[\s\-,:;!?=\[\]()"/¿¡«»…]+|\.(?!\d)'

markdown_extensions:
  - attr_list
  - def_list
  - fenced_code
  - md_in_html
  - tables
  - toc:
      permalink: "#"
      permalink_title: Enlace a esta sección
      toc_depth: 2
  - calc.publish.blocks.extension
