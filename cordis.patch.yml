- insert:
    - id: test-insight
      name: test-insight
