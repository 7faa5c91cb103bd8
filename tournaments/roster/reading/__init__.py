"""From a file or pasted rows to members and problems. Nothing here touches the database."""
