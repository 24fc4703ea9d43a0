"""Word and PowerPoint files, and LibreOffice for what they draw with native shapes."""
