"""An edition on the page: as its readers get it, with the desk's controls and marks on it."""
