# What the QGIS installers ship, so no PyTorch and no scikit-learn: `make test-installs`.
name: clusterscape-stock
channels:
  - conda-forge
  - nodefaults
dependencies:
  - qgis=3.44
  - shapely>=2.0
  - scipy
  - matplotlib-base
  - pip
  - pip:
      - pytest
      - hypothesis
