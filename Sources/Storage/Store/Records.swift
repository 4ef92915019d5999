import WatthouseSQLite

/// The database inside a transaction, as the layers above see it: through this layer's queries.
package typealias Records = Database
