import { serveOrders } from './orders.ts'

serveOrders()
