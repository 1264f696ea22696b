"""What the servers do unasked: heartbeats, noting stalls, and tidying."""
