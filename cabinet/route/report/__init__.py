"""The route's report: every export in a folder, as one page, as CSV or as a workbook."""
