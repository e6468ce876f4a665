# The oldest QGIS and packages that the plugin supports, without PyTorch: `make test-floors`.
name: clusterscape-floors
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Not built for Python 3.10, which floors-core.yml covers.
  - qgis=3.40
  - numpy=1.26
  - scipy=1.11
  - shapely=2.0
  - networkx
  - matplotlib-base
  # Test oracles
  - scikit-learn
  - pip
  - pip:
      - pytest
      - hypothesis
      - hatchling
