"""What the servers do unasked: heartbeats, deadlines, presence and tidying."""
