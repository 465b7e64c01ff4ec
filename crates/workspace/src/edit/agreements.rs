//! What folder sync keeps in the workspace, and asks of it.

use cuebook_core::Result;
use serde::{Serialize, de::DeserializeOwned};
use uuid::Uuid;

use super::Edit;
use crate::{
    ItemId, Store,
    database::{Json, Query},
};

impl Store<'_> {
    pub fn last_change(&self) -> Result<i64> {
        Ok(self.db.one::<(i64,)>("SELECT coalesce(max(seq), 0) FROM changes", [])?.0)
    }

    /// The items changed after [`Store::last_change`] gave `change`, and the held ones that pin them.
    pub fn changed_since(&self, change: i64) -> Result<Vec<ItemId>> {
        let sql = "
            SELECT item FROM changes WHERE seq > ?1
            UNION ALL
            SELECT holder FROM changes CROSS JOIN revisions USING (item)
            CROSS JOIN pins ON pins.revision = revisions.id WHERE seq > ?1";
        self.db.column(sql, [change])
    }

    pub fn agreements<T: DeserializeOwned>(&self, tie: Uuid) -> Result<Vec<(ItemId, T)>> {
        let rows: Vec<(ItemId, Json<T>)> =
            self.db.all("SELECT item, body FROM agreements WHERE tie = ?", [tie])?;
        Ok(rows.into_iter().map(|(id, Json(body))| (id, body)).collect())
    }

    pub fn agreement<T: DeserializeOwned>(&self, tie: Uuid, id: ItemId) -> Result<Option<T>> {
        let sql = "SELECT body FROM agreements WHERE tie = ? AND item = ?";
        Ok(self.db.value(sql, (tie, id))?.map(|Json(body)| body))
    }

    pub fn agreements_at<T: DeserializeOwned>(&self, tie: Uuid, path: &str) -> Result<Vec<T>> {
        let sql = "SELECT body FROM agreements WHERE tie = ? AND path = ?";
        let bodies: Vec<Json<T>> = self.db.column(sql, (tie, path))?;
        Ok(bodies.into_iter().map(|Json(body)| body).collect())
    }

    /// Whether the agreement of any item but `id` has this text in it.
    pub fn others_mention(&self, tie: Uuid, id: ItemId, text: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM agreements WHERE tie = ? AND item != ? AND instr(body, ?) LIMIT 1";
        Ok(self.db.value::<i64>(sql, (tie, id, text))?.is_some())
    }
}

impl Edit<'_> {
    pub fn agree(&mut self, tie: Uuid, id: ItemId, path: &str, on: &impl Serialize) -> Result<()> {
        self.db.run("REPLACE INTO agreements VALUES (?, ?, ?, ?)", (tie, id, path, Json(on)))?;
        Ok(())
    }

    pub fn forget_agreements(&mut self, tie: Uuid) -> Result<()> {
        self.db.run("DELETE FROM agreements WHERE tie = ?", [tie]).map(drop)
    }
}
