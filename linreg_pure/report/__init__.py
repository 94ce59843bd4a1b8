"""What a run says, as blocks that any renderer can show."""
