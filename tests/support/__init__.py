"""What the tests share. The benchmarks import the real server and its clients from here."""
