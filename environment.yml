name: clusterscape
channels:
  - conda-forge
  - nodefaults
dependencies:
  - qgis=3.44
  - shapely>=2.0
  - scipy
  - networkx
  - matplotlib-base
  # Training, test oracles and benchmark peers
  - scikit-learn
  - pytorch=*=cpu*
  - pip
  - pip:
      - pytest
      - pytest-qgis
      - hypothesis
      - ruff
      - mypy
      - bandit
