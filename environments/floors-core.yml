# The oldest Python and packages that the core supports, without QGIS: `make test-floors`.
name: clusterscape-floors-core
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.10
  - numpy=1.26
  - scipy=1.11
  - shapely=2.0
  - networkx
  # Test oracles
  - scikit-learn
  - pip
  - pip:
      - pytest
      - hypothesis
