# What the glossary holds besides the metrics' records. The texts are Markdown.

# Confusions that a metric's name invites, by the metric's id.
cautions:
  precision: >-
    Muchas traducciones llaman «precisión» a la [exactitud](#exactitud), que es otra métrica.
  specificity: >-
    Se divide entre los negativos reales. Si divides entre los casos descartados, obtienes el
    [valor predictivo negativo](#valor-predictivo-negativo).
  lr_positive: Evita llamarla «razón de probabilidades», que también traduce *odds ratio*{lang=en}.
  average_precision: >-
    Promedia sobre los umbrales. La media sobre las clases es la [precisión macro](#precision-macro).
  macro_f1: >-
    Algunos textos llaman así a la media armónica de la precisión macro y la exhaustividad macro,
    que da otro número.

# Names that readers look for under their own letter. Each is another name of exactly one term.
cross_references:
  - Accuracy
  - AUC
  - Curva de decisión
  - Log loss
  - Punto de corte
  - Recall
  - Sensibilidad
  - Tamizaje
  - Valor predictivo positivo

# `lesson` is the section that teaches the term, and `sklearn` a call that computes it.
terms:
  - name: Matriz de confusión
    english: Confusion matrix
    aliases: [tabla de contingencia, matriz de errores]
    meaning: >-
      Tabla que cuenta los casos según su clase real y la clase que predijo el modelo. En este curso,
      las filas son la realidad y las columnas, la predicción. Otros textos las ponen al revés: lee
      siempre los rótulos.
    sklearn: confusion_matrix(y_true, y_pred, labels=[1, 0])
    lesson: "#formula"

  - name: Clase positiva
    english: Positive class
    aliases: [clase de interés, evento]
    meaning: >-
      La clase que se quiere detectar, sea buena o mala noticia: el fraude, la enfermedad. Si eliges
      la otra, cambian la precisión, la exhaustividad y F1.
    lesson: "#intuicion"

  - name: Verdadero positivo
    english: True positive
    aliases: [VP, TP]
    meaning: Un caso positivo que el modelo marca como positivo.
    lesson: "#formula"

  - name: Falso positivo
    english: False positive
    aliases: [FP, falsa alarma, error de tipo I]
    meaning: Un caso negativo que el modelo marca como positivo.
    lesson: "#formula"

  - name: Falso negativo
    english: False negative
    aliases: [FN, omisión, error de tipo II]
    meaning: Un caso positivo que el modelo deja pasar como negativo.
    lesson: "#formula"

  - name: Verdadero negativo
    english: True negative
    aliases: [VN, TN]
    meaning: Un caso negativo que el modelo descarta. No interviene en la precisión, la exhaustividad ni F1.
    lesson: "#formula"

  - name: Media armónica
    english: Harmonic mean
    meaning: >-
      El doble del producto de dos números, dividido entre su suma. Queda cerca del menor de los dos,
      y por eso F1 castiga que se descuide la precisión o la exhaustividad.
    lesson: "#intuicion"

  - name: Desequilibrio de clases
    english: Class imbalance
    aliases: [desbalance, clases desbalanceadas, clases desequilibradas]
    meaning: >-
      Situación en la que una clase tiene muchos más casos que otra. La exactitud sale alta aunque
      el modelo nunca detecte la clase rara.
    lesson: "#errores-frecuentes"

  - name: Puntuación
    english: Score
    aliases: [puntaje]
    meaning: >-
      El número que el modelo da a cada caso antes de decidir. Sirve para ordenar los casos y solo
      es una probabilidad si el modelo está calibrado.
    lesson: umbral/#intuicion

  - name: Umbral
    english: Threshold
    aliases: [punto de corte, valor de corte]
    meaning: >-
      La puntuación a partir de la cual un caso se marca como positivo. En este curso, un caso con
      una puntuación igual al umbral es positivo.
    lesson: umbral/#intuicion

  - name: Coste de los errores
    english: Misclassification cost
    aliases: [costo, matriz de costos]
    meaning: >-
      Lo que se pierde con cada falso positivo y con cada falso negativo, en una misma unidad. La
      relación entre los dos decide qué umbral conviene.
    lesson: umbral/#formula

  - name: Calibración
    english: Calibration
    aliases: [probabilidades calibradas, diagrama de fiabilidad, curva de calibración]
    meaning: >-
      Un modelo está calibrado si sus puntuaciones se cumplen como probabilidades: de los casos a
      los que da 0.2, uno de cada cinco es positivo.
    sklearn: calibration_curve(y_true, y_proba, n_bins=10)
    lesson: calibracion/#intuicion

  - name: Cribado
    english: Screening
    aliases: [tamizaje, pesquisa]
    meaning: >-
      Aplicar una prueba a personas sin síntomas. Como la prevalencia es baja, muchos de los
      resultados positivos pueden ser falsas alarmas.
    lesson: prevalencia/#intuicion

  - name: Curva ROC
    english: ROC curve
    aliases: [curva característica, característica operativa del receptor]
    meaning: >-
      La exhaustividad frente a la tasa de falsos positivos, con un punto por cada umbral. No cambia
      cuando solo cambia la prevalencia.
    sklearn: roc_curve(y_true, y_score)
    lesson: curvas/#intuicion

  - name: Curva de precisión-exhaustividad
    english: Precision-recall curve
    aliases: [curva PR]
    meaning: >-
      La precisión frente a la exhaustividad, con un punto por cada umbral. Baja cuando los
      positivos se vuelven más raros.
    sklearn: precision_recall_curve(y_true, y_score)
    lesson: curvas/#intuicion

  - name: Conjunto de prueba
    english: Test set
    aliases: [datos de prueba, muestra de evaluación]
    meaning: >-
      Los casos que se apartan para medir el modelo. Si también sirven para entrenarlo o para elegir
      el umbral, las métricas salen optimistas.
    sklearn: train_test_split(X, y, stratify=y)
    lesson: validacion/#intuicion

  - name: Intervalo de confianza
    english: Confidence interval
    aliases: [IC, margen de error, incertidumbre]
    meaning: >-
      Los valores de una métrica que son compatibles con los casos observados. Con un nivel de
      confianza del 95 %, el método atrapa el valor verdadero en unas 95 de cada 100 muestras.
    lesson: intervalos/#intuicion

  - name: Intervalo de Wilson
    english: Wilson score interval
    meaning: >-
      Intervalo de confianza para una proporción. Nunca se sale del tramo de 0 a 1 y sirve también
      con pocos casos.
    lesson: intervalos/#formula

  - name: Intervalo exacto
    english: Exact binomial interval
    aliases: [intervalo de Clopper-Pearson]
    meaning: >-
      Intervalo de confianza para una proporción que cumple siempre, como mínimo, el nivel que
      promete. A cambio, suele ser más ancho que el de Wilson.
    lesson: intervalos/#formula

  - name: Tamaño de la muestra
    english: Sample size
    aliases: [tamaño muestral]
    meaning: >-
      Cuántos casos hacen falta para medir una métrica con un margen dado. Para la exhaustividad
      solo cuentan los positivos reales.
    lesson: intervalos/#cuantos-casos

  - name: Datos emparejados
    english: Paired data
    aliases: [datos pareados, muestras apareadas]
    meaning: >-
      Resultados de dos modelos sobre los mismos casos, de modo que se sabe en cuáles coinciden y
      en cuáles discrepan.
    lesson: comparar/#intuicion

  - name: Prueba de McNemar
    english: McNemar's test
    aliases: [test de McNemar]
    meaning: >-
      Compara la exactitud de dos modelos sobre los mismos casos. Solo usa los desacuerdos: los
      casos que uno acierta y el otro falla.
    lesson: comparar/#formula

  - name: Valor p
    english: p-value
    aliases: [p-valor, significación estadística]
    meaning: >-
      La probabilidad de ver una diferencia como la observada, o mayor, si en realidad no hubiera
      ninguna. No es la probabilidad de que los modelos sean iguales.
    lesson: comparar/#formula

  - name: Prueba de DeLong
    english: DeLong's test
    aliases: [test de DeLong]
    meaning: Compara las áreas bajo la curva ROC de dos modelos que han puntuado los mismos casos.
    lesson: predicciones/#metodos

  - name: Soporte
    english: Support
    meaning: El número de casos reales de una clase, es decir, la suma de su fila en la matriz.
    lesson: multiclase/#formula

  - name: Una contra el resto
    english: One-vs-rest
    aliases: [uno contra todos]
    meaning: >-
      Tomar una clase como positiva y juntar todas las demás como negativa, para calcular con
      varias clases las métricas de dos.
    sklearn: classification_report(y_true, y_pred)
    lesson: multiclase/#intuicion

  - name: Promedio micro
    english: Micro average
    aliases: [micropromedio, F1 micro]
    meaning: >-
      Suma los VP, FP y FN de todas las clases y calcula la métrica una sola vez. Si cada caso
      tiene una sola clase, coincide con la exactitud.
    lesson: multiclase/#formula

  - name: Patrón de oro
    english: Gold standard
    aliases: [patrón de referencia, estándar de oro, prueba de referencia]
    meaning: >-
      El mejor método disponible para saber quién tiene la enfermedad. Hace de clase real cuando se
      evalúa una prueba diagnóstica.
    lesson: diagnostico/#formula

  - name: Probabilidad preprueba
    english: Pre-test probability
    aliases: [preprueba, pretest, probabilidad pretest, probabilidad a priori]
    meaning: >-
      La probabilidad de enfermedad antes de conocer el resultado. Si no sabes nada más de la
      persona, es la [prevalencia](#prevalencia).
    lesson: diagnostico/#intuicion

  - name: Probabilidad posprueba
    english: Post-test probability
    aliases: [posprueba, postest, probabilidad postest, probabilidad a posteriori]
    meaning: >-
      La probabilidad de enfermedad una vez conocido el resultado. Sus *odds*{lang=en} son las de
      antes de la prueba por la razón de verosimilitud de ese resultado.
    lesson: diagnostico/#formula

  - name: Odds
    english: Odds
    aliases: [momios]
    meaning: >-
      Cuántos positivos hay por cada negativo: una probabilidad dividida entre su contraria. Una
      probabilidad de 0.2 son unas *odds*{lang=en} de 1 a 4. Su logaritmo es el *logit*{lang=en}.
    lesson: diagnostico/#formula

  - name: Nomograma de Fagan
    english: Fagan nomogram
    meaning: >-
      Tres escalas paralelas. La recta que une la probabilidad preprueba con la razón de
      verosimilitud corta a la tercera en la probabilidad posprueba.
    lesson: diagnostico/#calculadora

  - name: Pruebas en serie y en paralelo
    english: Serial and parallel testing
    aliases: [pruebas en serie, pruebas en paralelo, pruebas combinadas]
    meaning: >-
      En serie, el resultado es positivo si lo son las dos pruebas, y se gana especificidad. En
      paralelo basta con una, y se gana sensibilidad.
    lesson: diagnostico/#dos-pruebas

  - name: Sesgo de verificación
    english: Verification bias
    meaning: >-
      Aparece cuando el patrón de oro se aplica sobre todo a quienes dan positivo. Infla la
      sensibilidad y rebaja la especificidad.
    lesson: diagnostico/#errores-frecuentes

  - name: Conjunto de entrenamiento
    english: Training set
    aliases: [datos de entrenamiento]
    meaning: Los casos con los que se ajusta el modelo. Su métrica premia también lo que ha memorizado.
    lesson: validacion/#intuicion

  - name: Conjunto de validación
    english: Validation set
    aliases: [datos de validación]
    meaning: >-
      Los casos con los que se elige entre varios modelos o umbrales. La métrica del elegido sale
      optimista, y por eso se mide de nuevo en el [conjunto de prueba](#conjunto-de-prueba).
    lesson: validacion/#intuicion

  - name: Validación cruzada
    english: Cross-validation
    meaning: >-
      Partir los casos en bloques y predecir cada bloque con un modelo entrenado en los demás, de
      modo que todos sirvan para medir.
    sklearn: cross_val_score(modelo, X, y, cv=5)
    lesson: validacion/#intuicion

  - name: Sobreajuste
    english: Overfitting
    meaning: >-
      Aprender las casualidades de unos casos, al entrenar o al elegir. La métrica es mejor con
      ellos que con casos nuevos.
    lesson: validacion/#ejemplo-resuelto

  - name: Fuga de datos
    english: Data leakage
    aliases: [fuga de información, filtración de datos]
    meaning: >-
      El modelo usa información que no tendrá cuando trabaje de verdad: los casos de prueba, o un
      dato que se conoce después del resultado.
    lesson: validacion/#errores-frecuentes

  - name: Acuerdo observado
    english: Observed agreement
    aliases: [porcentaje de acuerdo, concordancia observada]
    meaning: >-
      La parte de los casos en que dos observadores dan la misma categoría: la diagonal de su tabla.
      Incluye las coincidencias que daría el azar.
    lesson: concordancia/#formula

  - name: Acuerdo esperado
    english: Chance agreement
    aliases: [acuerdo por azar, concordancia esperada]
    meaning: >-
      El acuerdo de dos observadores que repartieran sus categorías al azar, cada uno en las
      proporciones en que las usa. Kappa lo descuenta.
    lesson: concordancia/#formula

  - name: Modelo binormal
    english: Binormal model
    aliases: [dos campanas, distribución normal, campana de Gauss]
    meaning: >-
      Supone que un marcador sigue una distribución normal en cada clase. Con las dos medias y las dos
      desviaciones típicas se calculan la sensibilidad y la especificidad de cualquier punto de corte.
    lesson: distribuciones/#formula
