"""What people and programs read: terminal, records, annotations, review page, workbook."""
